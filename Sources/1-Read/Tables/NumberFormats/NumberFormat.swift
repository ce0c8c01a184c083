import CardPressSupport

/// A workbook's way of showing a value. A date that follows the viewer's region comes out as ISO 8601.
package struct NumberFormat: Sendable {
    static let general = NumberFormat("General")

    /// By the numbers of ECMA-376, part 1, section 18.8.30, and of Excel for 41 and 43. The
    /// currencies, 5 to 8, 42 and 44, are missing since they are those of the viewer's region.
    private static let builtInCodes: [Int: String] = [
        0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
        12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy",
        18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd hh:mm", 32: "h:mm",
        33: "h:mm:ss",
        37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
        41: "#,##0;(#,##0);-", 43: "#,##0.00;(#,##0.00);-",
        45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@",
    ]
    /// The dates in the same section that follow the viewer's region. Those from 27 on are East Asian.
    private static let builtInDates = [14...14, 27...31, 34...36, 50...58]

    /// For positive numbers, negative ones and zero. A further section is for text.
    private static let mostNumberSections = 3
    private static let daysFrom1900To1904 = 1462.0
    /// The magnitudes that `General` rounds. Others are written in full.
    private static let roundedMagnitudes = 1e-9..<1e15

    /// As messages show it.
    private let name: String
    private var sections: [FormatSection] = []
    /// Nil when text is shown as it is.
    private var textTokens: [FormatCode.Token]?

    /// `code` is a format as a spreadsheet writes it, such as `#,##0.00`.
    package init(_ code: String) {
        name = code
        guard var parts = FormatCode(code.isEmpty ? "@" : code)?.sections else { return }

        if let last = parts.last, parts.count > Self.mostNumberSections || last.tokens.contains(.text) {
            textTokens = last.tokens == [.text] || last.tokens.contains(.general) ? nil : last.tokens
            parts.removeLast()
        }
        if parts.isEmpty { parts = [FormatCode.Section(tokens: [.general])] }

        sections = parts.enumerated().map { index, part in
            FormatSection(part, condition: part.condition ?? Self.usualCondition(at: index, among: parts))
        }
    }

    init(builtIn id: Int) {
        let isDate = Self.builtInDates.contains { $0.contains(id) }
        guard let code = isDate ? "yyyy-mm-dd" : Self.builtInCodes[id] else {
            self.init(unsupported: "#\(id) (built in)")
            return
        }
        self.init(code)
    }

    private init(unsupported name: String) {
        self.name = name
    }

    var isDate: Bool { sections.first?.isDate == true }

    /// Where the format cannot be applied, the number is shown plainly and with a note.
    package func show(_ number: Double, startsIn1904: Bool) -> ShownValue {
        let section = sections.first { $0.condition?.admits(number) ?? true }
        guard let section, let text = section.show(number, startsIn1904: startsIn1904) else {
            return ShownValue(text: Self.showPlainly(number), note: notApplied)
        }
        guard let numeral = section.numeral(of: number) else {
            let serial = section.isDate ? number + (startsIn1904 ? Self.daysFrom1900To1904 : 0) : nil
            return ShownValue(text: text, dateSerial: serial, note: section.isForeignDate ? notApplied : nil)
        }
        return ShownValue(
            text: text, numeral: numeral == text ? nil : numeral, value: Double(numeral) == number ? nil : number)
    }

    package func show(_ text: String) -> ShownValue {
        guard let textTokens, !text.isEmpty else { return ShownValue(text: text) }
        let shown = textTokens.literalText ?? FormatSection.Affixes(around: .text, in: textTokens)?.enclosing(text)
        return ShownValue(text: shown ?? text, note: shown == nil ? notApplied : nil)
    }

    /// A number, or a date in ISO 8601. It throws if the text is neither, or this format cannot show it.
    package func show(value text: String) throws(Failure) -> String {
        guard let number = Double(decimal: text) ?? (isDate ? DatePattern.serial(ofTypedDate: text) : nil) else {
            throw Failure(
                .invalidTemplate, "format needs \(isDate ? "a date" : "a number"), not \(text.quoted)",
                hint: isDate ? "write it as 2025-03-31" : "correct the value")
        }
        guard !isDate || number >= 0 else {
            throw Failure(
                .invalidTemplate, "format knows no date before 1900, such as \(text.quoted)", hint: "type it out")
        }
        let shown = show(number, startsIn1904: false)
        guard shown.note == nil else {
            throw Failure(
                .invalidTemplate, "the format \(name.quoted) cannot show \(text.quoted)",
                hint: ##"use a spreadsheet's code, such as "#,##0.00" or "d mmm yyyy""##)
        }
        return shown.text
    }

    /// As `General` does.
    static func showPlainly(_ number: Double) -> String {
        let magnitude = abs(number)
        guard roundedMagnitudes.contains(magnitude) else { return number.plain }

        let wholeDigits = magnitude < 1 ? 0 : String(Int(magnitude)).count
        return number.short(DecimalDigits.significantCount - wholeDigits)
    }

    private var notApplied: Failure {
        Failure(
            .doubtfulData, "its number format \(name.quoted) is not applied",
            hint: "store the cell as text, or use a plain format")
    }

    /// For a section that states none.
    private static func usualCondition(at index: Int, among parts: [FormatCode.Section]) -> FormatCondition? {
        let negative = FormatCondition(comparison: .below, bound: 0)
        switch (index, parts.count) {
        case (0, 2): return FormatCondition(comparison: .atLeast, bound: 0)
        case (0, 3...): return FormatCondition(comparison: .above, bound: 0)
        case (1, 2): return parts[0].condition == nil ? negative : nil
        case (1, _): return negative
        default: return nil
        }
    }
}

/// The part of a number format that shows some of the numbers, such as the negative ones.
private struct FormatSection {
    private enum Pattern {
        case literal(String)
        case general(Affixes)
        case decimal(DecimalPattern)
        case fraction(FractionPattern)
        case date(DatePattern)
    }

    /// The text around `General` or `@`.
    struct Affixes {
        let prefix: String
        let suffix: String

        /// Nil unless `token` is the only one that is no literal.
        init?(around token: FormatCode.Token, in tokens: [FormatCode.Token]) {
            guard let index = tokens.firstIndex(of: token),
                let prefix = tokens[..<index].literalText,
                let suffix = tokens[index...].dropFirst().literalText
            else { return nil }
            self.prefix = prefix
            self.suffix = suffix
        }

        var isEmpty: Bool { prefix.isEmpty && suffix.isEmpty }

        func enclosing(_ text: String) -> String { prefix + text + suffix }
    }

    /// Nil for the section that takes all other numbers.
    let condition: FormatCondition?
    /// Nil for one that is not supported.
    private let pattern: Pattern?
    /// Whether it asks for another language's names or another calendar, for which ISO 8601 stands in.
    let isForeignDate: Bool

    init(_ section: FormatCode.Section, condition: FormatCondition?) {
        self.condition = condition
        let letters = Set(section.tokens.compactMap(\.dateLetter))
        let isDate = !letters.isEmpty && !section.tokens.contains { $0.isDigit || $0 == .general }
        isForeignDate = isDate && Self.isForeign(section)

        let isISO = isForeignDate || (isDate && section.region == .viewers)
        pattern = Self.pattern(of: isISO ? Self.isoTokens(for: letters) : section.tokens)
    }

    var isDate: Bool {
        guard case .date = pattern else { return false }
        return true
    }

    /// Nil when the section cannot be applied to that number.
    func show(_ number: Double, startsIn1904: Bool) -> String? {
        guard let pattern, number.isFinite else { return nil }
        let sign = number < 0 && condition?.admitsOnlyNegatives != true ? "-" : ""

        switch pattern {
        case .literal(let text):
            return text.trimmed
        case .general(let affixes):
            return sign + affixes.enclosing(NumberFormat.showPlainly(abs(number))).trimmed
        case .decimal(let pattern):
            return (pattern.roundsToZero(number) ? "" : sign) + pattern.show(number).trimmed
        case .fraction(let pattern):
            return pattern.show(number).map { (pattern.roundsToZero(number) ? "" : sign) + $0.trimmed }
        case .date(let pattern):
            return pattern.show(pattern.isDuration ? abs(number) : number, startsIn1904: startsIn1904).map {
                sign + $0.trimmed
            }
        }
    }

    /// The number without what the format adds to it. Nil when that is what it shows, or when it is a date.
    func numeral(of number: Double) -> String? {
        switch pattern {
        case nil: nil
        case .date(let pattern): pattern.isDuration ? NumberFormat.showPlainly(number) : nil
        case .general(let affixes) where affixes.isEmpty && number >= 0: nil
        case .decimal(let pattern): pattern.numeral(of: number) ?? NumberFormat.showPlainly(number)
        case .literal, .general, .fraction: NumberFormat.showPlainly(number)
        }
    }

    private static func pattern(of tokens: [FormatCode.Token]) -> Pattern? {
        if let text = tokens.literalText { return .literal(text) }
        if let affixes = Affixes(around: .general, in: tokens) { return .general(affixes) }
        if tokens.contains(where: { $0.dateLetter != nil }) { return DatePattern(tokens).map(Pattern.date) }

        let isFraction = zip(tokens, tokens.dropFirst()).contains { $0.isDigit && $1 == .slash }
        if isFraction, let pattern = FractionPattern(tokens) { return .fraction(pattern) }
        let hasPlacesAfterSlash = tokens.drop { $0 != .slash }.contains(where: \.isDigit)
        return isFraction && hasPlacesAfterSlash ? nil : DecimalPattern(tokens[...]).map(Pattern.decimal)
    }

    private static func isForeign(_ section: FormatCode.Section) -> Bool {
        guard section.region != .otherCalendar else { return true }
        return section.tokens.contains { token in
            guard case .dateField(let letter, let width) = token else { return false }
            let isName = "md".contains(letter) && width > 2
            return "geb".contains(letter) || (isName && section.region == .otherLanguage)
        }
    }

    /// For a date or a time with these fields.
    private static func isoTokens(for letters: Set<Character>) -> [FormatCode.Token] {
        let date = letters.contains("h") && letters.isDisjoint(with: "yd") ? "" : "yyyy-mm-dd"
        let time = letters.contains("h") ? " hh:mm" + (letters.contains("s") ? ":ss" : "") : ""
        return FormatCode(date + time)?.sections.first?.tokens ?? []
    }
}
