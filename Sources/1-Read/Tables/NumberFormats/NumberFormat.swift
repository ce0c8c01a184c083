import Support

/// A workbook's way of showing a number. Dates come out as ISO 8601, since their look depends on the viewer's locale.
package struct NumberFormat: Sendable {
    private enum Kind {
        case general
        case decimal(DecimalPattern)
        case date(DatePattern)
        /// Such as a currency, a fraction or an exponent.
        case unsupported
    }

    static let general = NumberFormat("General")

    /// By the numbers of ECMA-376, part 1, section 18.8.30. A time with AM or PM is shown on the 24-hour clock, and a
    /// negative amount with a sign rather than in brackets.
    private static let builtInCodes: [Int: String] = [
        0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
        18: "h:mm", 19: "h:mm:ss", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm",
        37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00", 49: "@",
    ]
    /// The dates in the same section. Those from 27 on are East Asian.
    private static let builtInDates = [14...17, 27...31, 34...36, 50...58]

    /// Spreadsheets show this many digits, which hides the error in sums such as 0.1 + 0.2.
    private static let significantDigits = 15
    /// The magnitudes that are rounded to those digits. Others are written in full.
    private static let roundedMagnitudes = 1e-9..<1e15

    private let code: String
    private let kind: Kind

    /// `code` is a format as a spreadsheet writes it, such as `#,##0.00`.
    package init(_ code: String) {
        self.code = code

        let parsed = FormatCode(code)
        if parsed.isGeneral {
            kind = .general
        } else if let pattern = DecimalPattern(parsed) {
            kind = .decimal(pattern)
        } else if let pattern = DatePattern(parsed) {
            kind = .date(pattern)
        } else {
            kind = .unsupported
        }
    }

    init(builtIn id: Int) {
        let isDate = Self.builtInDates.contains { $0.contains(id) }
        let fallback = isDate ? "yyyy-mm-dd" : "#\(id) (built in)"
        self.init(Self.builtInCodes[id] ?? fallback)
    }

    /// Where the format cannot be applied, the number is shown plainly and with a note.
    package func show(_ number: Double, startsIn1904: Bool) -> ShownValue {
        let text: String? =
            switch kind {
            case .general: Self.showPlainly(number)
            case .decimal(let pattern): pattern.show(number)
            case .date(let pattern): pattern.show(number, startsIn1904: startsIn1904)
            case .unsupported: nil
            }
        if let text { return ShownValue(text: text) }

        let note = Failure(
            "its number format \(code.quoted) is not applied", hint: "store the cell as text, or use a plain format")
        return ShownValue(text: Self.showPlainly(number), note: note)
    }

    private static func showPlainly(_ number: Double) -> String {
        let magnitude = abs(number)
        guard roundedMagnitudes.contains(magnitude) else { return number.plain }

        let wholeDigits = magnitude < 1 ? 0 : String(Int(magnitude)).count
        return number.short(significantDigits - wholeDigits)
    }
}
