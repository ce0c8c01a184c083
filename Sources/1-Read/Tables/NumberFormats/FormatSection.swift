import CardPressSupport

/// The part of a number format that shows some of the numbers, such as the negative ones.
struct FormatSection {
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
