import Support

/// A number format of digits alone, such as `000`, `#,##0.00` or `0.0%`.
struct DecimalPattern {
    private static let symbolLimit = 30
    /// From here on, a spreadsheet no longer keeps every whole digit.
    private static let magnitudeLimit = 1e15
    /// Rounds 1.005 up, as the decimal that was typed would.
    private static let nudge = 1 + 4e-16

    private let leastWholeDigits: Int
    /// A `0` after the point is always shown, and a `#` only when it matters.
    private let decimals: ClosedRange<Int>
    private let isGrouped: Bool
    private let isPercent: Bool

    /// Only the section for positive numbers counts, and only if it adds no text of its own.
    init?(_ code: FormatCode) {
        let symbols = code.positiveSymbols
        guard !code.addsText, !symbols.isEmpty, symbols.count < Self.symbolLimit else { return nil }
        // A comma at the end would divide the number by a thousand.
        guard symbols.allSatisfy({ "0#,.%".contains($0) }), symbols.last != "," else { return nil }

        let whole = symbols.prefix { $0 != "." }
        let fraction = symbols.drop { $0 != "." }
        let requiredDecimals = fraction.count { $0 == "0" }
        let optionalDecimals = fraction.count { $0 == "#" }

        leastWholeDigits = whole.count { $0 == "0" }
        decimals = requiredDecimals...(requiredDecimals + optionalDecimals)
        isGrouped = whole.contains(",")
        isPercent = symbols.contains("%")
    }

    /// Nil for a number that is too large.
    func show(_ number: Double) -> String? {
        guard abs(number) < Self.magnitudeLimit else { return nil }

        let magnitude = abs(number) * (isPercent ? 100 : 1) * Self.nudge
        let parts = magnitude.fixed(decimals.upperBound).split(separator: ".")
        let whole = showWhole(parts.first ?? "")
        let fraction = showFraction(parts.dropFirst().first ?? "")

        let sign = number < 0 ? "-" : ""
        let unit = isPercent ? "%" : ""
        return sign + whole + fraction + unit
    }

    private func showWhole(_ digits: Substring) -> String {
        if isGrouped, let number = Int(digits) { return number.grouped }
        return String(digits).padded(to: leastWholeDigits)
    }

    /// With its point, if any digit is left.
    private func showFraction(_ digits: Substring) -> String {
        var digits = digits
        while digits.count > decimals.lowerBound, digits.last == "0" {
            digits.removeLast()
        }
        return digits.isEmpty ? "" : "." + digits
    }
}
