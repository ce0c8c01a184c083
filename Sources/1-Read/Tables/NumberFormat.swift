import Support

/// A workbook's way of showing a number. Dates come out as ISO 8601, since their look depends on the viewer's locale.
package struct NumberFormat {
    private enum Kind {
        case general, other
        case digits(leading: Int, decimals: ClosedRange<Int>, isGrouped: Bool, isPercent: Bool)
        case moment(hasDate: Bool, hasTime: Bool, hasSeconds: Bool)
    }

    private let code: String
    private let kind: Kind

    init(builtIn id: Int) {
        let codes = [
            0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00",
            12: "# ?/?", 18: "h:mm",
            19: "h:mm:ss", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 37: "#,##0", 38: "#,##0", 39: "#,##0.00",
            40: "#,##0.00", 49: "@",
        ]
        let isDate = [14...17, 27...31, 34...36, 50...58].contains { $0.contains(id) }
        self.init(codes[id] ?? (isDate ? "yyyy-mm-dd" : "#\(id) (built in)"))
    }

    package init(_ code: String) {
        self.code = code
        // Quoted text, escapes and [colour] or [locale] marks say nothing of the kind of number.
        var (bare, closer, isEscaped) = ("", Character?.none, false)
        for letter in code.lowercased() {
            if isEscaped || closer != nil {
                (isEscaped, closer) = (false, letter == closer ? nil : closer)
            } else if letter == "\"" || letter == "[" {
                closer = letter == "[" ? "]" : letter
            } else if letter == "\\" || letter == "_" {
                isEscaped = true
            } else {
                bare.append(letter)
            }
        }
        // Only the section for positive numbers counts, and only if it adds no text of its own.
        let addsText = code.prefix { $0 != ";" }.contains { $0 == "\"" || $0 == "$" || $0 == "\\" }
        let digits = bare.prefix { $0 != ";" }.filter { $0 != " " }
        if bare == "general" && !code.contains("\"") || code == "@" || code.isEmpty {
            kind = .general
        } else if !addsText, !digits.isEmpty, digits.allSatisfy({ "0#,.%".contains($0) }), digits.count < 30,
            digits.last != ","
        {
            let (whole, fraction) = (digits.prefix { $0 != "." }, digits.drop { $0 != "." })
            kind = .digits(
                leading: whole.count { $0 == "0" },
                decimals: fraction.count { $0 == "0" }...fraction.count { $0 == "0" || $0 == "#" },
                isGrouped: whole.contains(","), isPercent: digits.contains("%"))
        } else if bare.contains("m"), bare.contains(where: { "ydh".contains($0) }), !bare.contains("#") {
            kind = .moment(
                hasDate: bare.contains("y") || bare.contains("d"), hasTime: bare.contains("h"),
                hasSeconds: bare.contains("s"))
        } else {
            kind = .other
        }
    }

    package func show(_ number: Double, startsIn1904: Bool) -> (text: String, note: Failure?) {
        switch kind {
        case .general: return (Self.general(number), nil)
        case .digits(let leading, let decimals, let isGrouped, let isPercent) where abs(number) < 1e15:
            // The nudge rounds 1.005 up, as the decimal that was typed would.
            let parts = (abs(number) * (isPercent ? 100 : 1) * (1 + 4e-16)).fixed(decimals.upperBound).split(
                separator: ".")
            var fraction = parts.dropFirst().first ?? ""
            while fraction.count > decimals.lowerBound, fraction.last == "0" { fraction.removeLast() }
            let whole = (isGrouped ? Int(parts[0])?.grouped : nil) ?? String(parts[0]).padded(to: leading)
            return (
                (number < 0 ? "-" : "") + whole + (fraction.isEmpty ? "" : "." + fraction) + (isPercent ? "%" : ""), nil
            )
        case .moment(let hasDate, let hasTime, let hasSeconds) where (0..<2_958_466).contains(number):
            let seconds = Int((number * 86400).rounded())
            let clock = [seconds / 3600 % 24, seconds / 60 % 60] + (hasSeconds ? [seconds % 60] : [])
            // The 1900 system counts a 29 February 1900 that never was.
            let day = seconds / 86400 + (startsIn1904 ? 1462 : number < 60 ? 1 : 0)
            let parts = [
                hasDate ? Self.date(day) : nil,
                hasTime ? clock.map { String($0).padded(to: 2) }.joined(separator: ":") : nil,
            ]
            return (parts.compactMap { $0 }.joined(separator: " "), nil)
        default:
            return (
                Self.general(number),
                Failure(
                    "its number format \(code.quoted) is not applied",
                    hint: "store the cell as text, or use a plain format")
            )
        }
    }

    /// Spreadsheets show 15 digits, which hides the error in sums such as 0.1 + 0.2.
    private static func general(_ number: Double) -> String {
        guard (1e-9..<1e15).contains(abs(number)) else { return number.plain }
        return number.short(15 - (abs(number) < 1 ? 0 : String(Int(abs(number))).count))
    }

    /// `day` counts from 30 December 1899.
    private static func date(_ day: Int) -> String {
        var (time, parts) = (time_t((day - 25569) * 86400), tm())
        gmtime_r(&time, &parts)
        return "\(parts.tm_year + 1900)-"
            + [parts.tm_mon + 1, parts.tm_mday].map { String($0).padded(to: 2) }.joined(separator: "-")
    }
}
