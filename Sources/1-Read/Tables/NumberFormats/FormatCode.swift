import CardPressSupport

/// The text of a number format (ECMA-376, part 1, section 18.8.31), taken apart into its sections.
struct FormatCode {
    enum Token: Equatable {
        case literal(String)
        /// `0` is always shown, and `#` and `?` only when they matter.
        case digit(isRequired: Bool)
        case point
        case comma
        case percent
        case slash
        /// The fixed one of a fraction, as in `?/8`.
        case denominator(Int)
        case exponent(letter: Character, showsPlus: Bool)
        case general
        /// `@`
        case text
        /// A run of one letter in lower case, such as `yyyy` or `mm`.
        case dateField(Character, width: Int)
        /// The same in brackets, as in `[h]`, for a time that does not start again.
        case elapsed(Character, width: Int)
        /// `AM/PM`
        case halfDay(morning: String, afternoon: String)
        /// Such as other numerals.
        case unsupported

        var isDigit: Bool {
            guard case .digit = self else { return false }
            return true
        }

        var dateLetter: Character? {
            switch self {
            case .dateField(let letter, _), .elapsed(let letter, _): letter
            default: nil
            }
        }

        /// What it shows where it has no other meaning. Nil for a token that always has one.
        var literalText: String? {
            switch self {
            case .literal(let text): text
            case .point: "."
            case .comma: ","
            case .percent: "%"
            case .slash: "/"
            default: nil
            }
        }
    }

    /// Whose dates a section shows, by the locale in its brackets.
    enum Region {
        /// Or none is named.
        case english
        case otherLanguage
        case otherCalendar
        case viewers

        /// `locale` is a BCP 47 tag, or hexadecimal digits for numerals, calendar and language ([MS-LCID], section 2.2).
        init(locale: String) {
            let code = Int(locale, radix: 16) ?? 0
            let language = code & 0xFFFF
            if locale.hasPrefix("x-sys") || language == 0xF800 || language == 0xF400 {
                self = .viewers
            } else if (code >> 16) & 0xFF > 2 {
                self = .otherCalendar
            } else {
                self = locale.isEmpty || locale.hasPrefix("en") || language & 0x3FF == 9 ? .english : .otherLanguage
            }
        }
    }

    struct Section {
        var condition: FormatCondition?
        /// Colours and the marks that only align a column are left out.
        var tokens: [Token] = []
        var region = Region.english
    }

    /// In characters. It is Excel's limit.
    private static let longestCode = 255
    private static let dateLetters = "ymdhsegb"
    private static let clockLetters = "hms"
    /// A locale code of more hexadecimal digits starts with a choice of numerals.
    private static let longestPlainLocale = 6

    private(set) var sections: [Section] = []
    private var section = Section()
    private var rest: Substring

    /// Nil for a code that is too long.
    init?(_ code: String) {
        guard code.unicodeScalars.count <= Self.longestCode else { return nil }
        rest = code[...]
        while !rest.isEmpty {
            if let token = takeWord() ?? takeDenominator() ?? takeSymbol() { section.tokens.append(token) }
        }
        sections.append(section)
    }

    private mutating func takeWord() -> Token? {
        let letter = rest.first ?? "E"
        if take("general") { return .general }
        if take("am/pm") { return .halfDay(morning: "AM", afternoon: "PM") }
        if take("a/p") { return .halfDay(morning: String(letter), afternoon: letter == "a" ? "p" : "P") }
        guard section.tokens.contains(where: \.isDigit) else { return nil }
        if take("e+") { return .exponent(letter: letter, showsPlus: true) }
        if take("e-") { return .exponent(letter: letter, showsPlus: false) }
        return nil
    }

    private mutating func takeDenominator() -> Token? {
        guard section.tokens.last == .slash, rest.first != "0" else { return nil }
        let digits = rest.prefix(while: \.isWholeNumber)
        guard let denominator = Int32(digits) else { return nil }
        rest = rest[digits.endIndex...]
        return .denominator(Int(denominator))
    }

    /// Nil for one that shows nothing.
    private mutating func takeSymbol() -> Token? {
        guard let symbol = rest.popFirst() else { return nil }
        switch symbol {
        case "0": return .digit(isRequired: true)
        case "#", "?": return .digit(isRequired: false)
        case ".": return .point
        case ",": return .comma
        case "%": return .percent
        case "/": return .slash
        case "@": return .text
        case "\"": return .literal(take(upTo: "\""))
        case "\\": return rest.popFirst().map { .literal(String($0)) }
        case "[": return read(bracketed: take(upTo: "]"))
        case "_", "*":
            // These leave the next character's width blank, or repeat it to fill the cell.
            rest = rest.dropFirst()
            return nil
        case ";":
            sections.append(section)
            section = Section()
            return nil
        default:
            guard let letter = symbol.lowercased().first, Self.dateLetters.contains(letter) else {
                return .literal(String(symbol))
            }
            var width = 1
            while take(String(letter)) {
                width += 1
            }
            return .dateField(letter, width: width)
        }
    }

    /// A condition, a currency with its locale, an elapsed time, numerals or a colour.
    private mutating func read(bracketed text: String) -> Token? {
        guard let first = text.lowercased().first else { return nil }
        if "<>=".contains(first) {
            section.condition = FormatCondition(text)
            return section.condition == nil ? .unsupported : nil
        }
        if first == "$" {
            let currency = text.dropFirst().prefix { $0 != "-" }
            let locale = text[currency.endIndex...].dropFirst()
            section.region = Region(locale: locale.lowercased())
            let hasOtherNumerals = locale.count > Self.longestPlainLocale && (Int(locale, radix: 16) ?? 0) >> 24 > 1
            return hasOtherNumerals ? .unsupported : .literal(String(currency))
        }
        if Self.clockLetters.contains(first), text.lowercased().allSatisfy({ $0 == first }) {
            return .elapsed(first, width: text.count)
        }
        return ["dbnum", "natnum"].contains(where: text.lowercased().hasPrefix) ? .unsupported : nil
    }

    /// Letter case aside.
    private mutating func take(_ word: String) -> Bool {
        guard word.equalsIgnoringCase(String(rest.prefix(word.count))) else { return false }
        rest = rest.dropFirst(word.count)
        return true
    }

    private mutating func take(upTo closer: Character) -> String {
        let text = rest.prefix { $0 != closer }
        rest = rest[text.endIndex...].dropFirst()
        return String(text)
    }
}

extension Sequence<FormatCode.Token> {
    /// Nil unless every token can stand for itself.
    var literalText: String? {
        let texts = map(\.literalText)
        return texts.contains(nil) ? nil : texts.compactMap { $0 }.joined()
    }
}

/// Which numbers a section of a format is for, as in `[>=1000]`.
struct FormatCondition {
    enum Comparison: String {
        case below = "<"
        case atMost = "<="
        case equal = "="
        case unequal = "<>"
        case atLeast = ">="
        case above = ">"
    }

    let comparison: Comparison
    let bound: Double

    /// Then the section has its own way to show the sign, such as brackets.
    var admitsOnlyNegatives: Bool {
        switch comparison {
        case .below: bound <= 0
        case .atMost, .equal: bound < 0
        case .unequal, .atLeast, .above: false
        }
    }

    func admits(_ number: Double) -> Bool {
        switch comparison {
        case .below: number < bound
        case .atMost: number <= bound
        case .equal: number == bound
        case .unequal: number != bound
        case .atLeast: number >= bound
        case .above: number > bound
        }
    }
}

extension FormatCondition {
    /// `text` is what stands between the brackets.
    init?(_ text: String) {
        let sign = text.prefix { "<>=".contains($0) }
        guard let comparison = Comparison(rawValue: String(sign)),
            let bound = Double(decimal: text[sign.endIndex...].trimmed)
        else { return nil }
        self.init(comparison: comparison, bound: bound)
    }
}
