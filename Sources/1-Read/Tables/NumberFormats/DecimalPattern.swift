import CardPressSupport

/// A number format with places for decimal digits, such as `000`, `$#,##0.00`, `0.0%` or `0.00E+00`.
struct DecimalPattern {
    private struct Exponent {
        let letter: Character
        let showsPlus: Bool
        let run: DigitRun
    }

    /// The powers of ten that a percent sign and a comma at the end stand for.
    private static let percentScale = 2
    private static let commaScale = -3

    private let whole: DigitRun
    private let fraction: DigitRun
    private var exponent: Exponent?
    /// The power of ten by which percent signs and commas at the end scale the number.
    private let scale: Int

    init?(_ tokens: ArraySlice<FormatCode.Token>) {
        var mantissa = tokens
        for case (let index, .exponent(let letter, let showsPlus)) in zip(tokens.indices, tokens) {
            guard exponent == nil, let run = DigitRun(tokens[index...].dropFirst()) else { return nil }
            exponent = Exponent(letter: letter, showsPlus: showsPlus, run: run)
            mantissa = tokens[..<index]
        }

        // A point with no digit after it, as in `0.`, is only text.
        let lastDigit = mantissa.lastIndex(where: \.isDigit) ?? mantissa.startIndex
        let point = mantissa[..<lastDigit].firstIndex(of: .point) ?? mantissa.endIndex
        guard let whole = DigitRun(mantissa[..<point]), let fraction = DigitRun(mantissa[point...].dropFirst()) else {
            return nil
        }
        self.whole = whole
        self.fraction = fraction
        let commaCount = whole.scalingCommaCount + fraction.scalingCommaCount
        scale = Self.percentScale * tokens.count { $0 == .percent } + Self.commaScale * commaCount
    }

    /// Whether the digits that it shows of a number are all 0.
    func roundsToZero(_ number: Double) -> Bool {
        exponent == nil ? rounded(number).isZero : number == 0
    }

    /// Without a sign.
    func show(_ number: Double) -> String {
        guard let exponent else { return place(rounded(number)) }

        let digits = DecimalDigits(number).scaled(byPowerOfTen: scale)
        // Rounding 9.99 up moves the point.
        let rounded = digits.rounded(places: fraction.digitCount - power(of: digits))
        let power = power(of: rounded)

        let plus = exponent.showsPlus ? "+" : ""
        let sign = power < 0 ? "-" : plus
        return place(rounded.scaled(byPowerOfTen: -power)) + "\(exponent.letter)\(sign)"
            + exponent.run.placing(whole: String(abs(power)))
    }

    /// The digits that it shows, with a sign and any percent sign but no other text. Nil if they are not the number's.
    func numeral(of number: Double) -> String? {
        guard exponent == nil, scale == 0 || scale == Self.percentScale else { return nil }
        let digits = rounded(number)
        let sign = number < 0 && !digits.isZero ? "-" : ""
        let decimals = fraction.digitCount > 0 ? "." + digits.fraction(places: fraction.digitCount) : ""
        return sign + digits.whole.padded(to: max(1, whole.requiredCount)) + decimals + (scale == 0 ? "" : "%")
    }

    private func rounded(_ number: Double) -> DecimalDigits {
        DecimalDigits(number).scaled(byPowerOfTen: scale).rounded(places: fraction.digitCount)
    }

    private func place(_ digits: DecimalDigits) -> String {
        whole.placing(whole: digits.whole) + fraction.placing(fraction: digits.fraction(places: fraction.digitCount))
    }

    /// With optional places before the point, as in `##0.0E+0`, it is a multiple of their number.
    private func power(of digits: DecimalDigits) -> Int {
        guard !digits.isZero else { return 0 }
        let step = whole.digitCount
        guard step > whole.requiredCount else { return digits.wholeCount - step }
        return Int((Double(digits.wholeCount - 1) / Double(step)).rounded(.down)) * step
    }
}
