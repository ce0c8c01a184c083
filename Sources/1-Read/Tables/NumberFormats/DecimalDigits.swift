import CardPressSupport

/// The digits of a finite number without its sign. Scaling and rounding them is exact, so 1.005 rounds up as the
/// decimal that was typed would.
struct DecimalDigits {
    /// Spreadsheets show this many digits, which hides the error in sums such as 0.1 + 0.2.
    static let significantCount = 15

    /// In ASCII, with no zero in front. Zero has none.
    private var digits: [UInt8]
    /// How many digits stand before the point. It is below 0 for a number under 0.1.
    private(set) var wholeCount: Int

    init(_ number: Double) {
        let parts = number.magnitude.description.split(separator: "e")
        let mantissa = parts[0].utf8
        let written = mantissa.filter(\.isASCIIDigit)
        let exponent = parts.dropFirst().first.flatMap { Int($0) } ?? 0

        digits = Array(written.drop { $0 == .digitZero })
        wholeCount = mantissa.prefix(while: \.isASCIIDigit).count + exponent - (written.count - digits.count)
        self = rounded(places: Self.significantCount - wholeCount)
    }

    var isZero: Bool { digits.isEmpty }

    /// The digits before the point. A number under 1 has none.
    var whole: String { isZero ? "" : text(of: 0..<max(0, wholeCount)) }

    /// The first digits after the point.
    func fraction(places: Int) -> String {
        text(of: wholeCount..<(wholeCount + places))
    }

    func scaled(byPowerOfTen power: Int) -> DecimalDigits {
        var scaled = self
        scaled.wholeCount += power
        return scaled
    }

    /// A half goes up.
    func rounded(places: Int) -> DecimalDigits {
        let keptCount = wholeCount + places
        guard keptCount < digits.count else { return self }

        var rounded = self
        rounded.digits = Array(digits.prefix(max(0, keptCount)))
        guard keptCount >= 0, digits[keptCount] >= UInt8(ascii: "5") else { return rounded }

        if let last = rounded.digits.lastIndex(where: { $0 != UInt8(ascii: "9") }) {
            rounded.digits = digits[..<last] + [digits[last] + 1]
        } else {
            rounded.digits = [UInt8(ascii: "1")]
            rounded.wholeCount += 1
        }
        return rounded
    }

    private func text(of places: Range<Int>) -> String {
        String(decoding: places.map { digits.indices.contains($0) ? digits[$0] : .digitZero }, as: UTF8.self)
    }
}
