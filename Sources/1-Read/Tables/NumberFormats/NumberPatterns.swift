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

/// A number format that shows a fraction, such as `# ?/?` or `?/8`.
struct FractionPattern {
    /// Every denominator is tried, so their number is bounded.
    private static let mostDenominatorDigits = 3
    /// From here on, a spreadsheet no longer keeps every whole digit.
    private static let magnitudeLimit = 1e15

    /// Nil for an improper fraction, such as 3/2.
    private let whole: DigitRun?
    /// What stands before the numerator, after any whole number.
    private let lead: String
    private let denominators: ClosedRange<Int>
    private let suffix: String

    init?(_ tokens: [FormatCode.Token]) {
        guard let slash = tokens.firstIndex(of: .slash) else { return nil }
        let head = tokens[..<slash].dropLast(tokens[..<slash].reversed().prefix(while: \.isDigit).count)
        let tail = tokens[slash...].dropFirst()

        let placeCount = tail.prefix(while: \.isDigit).count
        if case .denominator(let fixed) = tail.first {
            denominators = fixed...fixed
        } else if (1...Self.mostDenominatorDigits).contains(placeCount) {
            denominators = 1...(0..<placeCount).reduce(0) { nines, _ in nines * 10 + 9 }
        } else {
            return nil
        }

        let wholeEnd = head.lastIndex(where: \.isDigit).map { $0 + 1 } ?? head.startIndex
        guard head.endIndex < slash, let whole = DigitRun(head[..<wholeEnd]), let lead = head[wholeEnd...].literalText,
            let suffix = tail.dropFirst(max(1, placeCount)).literalText, !tokens.contains(.percent)
        else { return nil }
        self.whole = whole.digitCount > 0 ? whole : nil
        self.lead = lead
        self.suffix = suffix
    }

    /// Whether the nearest fraction that it can show of a number is 0.
    func roundsToZero(_ number: Double) -> Bool {
        (abs(number) * Double(denominators.upperBound)).rounded() == 0
    }

    /// Without a sign. Nil for a number that is too large.
    func show(_ number: Double) -> String? {
        let magnitude = abs(number)
        guard magnitude * Double(denominators.upperBound) < Self.magnitudeLimit else { return nil }

        func error(over denominator: Int) -> Double {
            abs((magnitude * Double(denominator)).rounded() / Double(denominator) - magnitude)
        }
        let denominator = denominators.min { error(over: $0) < error(over: $1) } ?? denominators.lowerBound
        let numerator = Int((magnitude * Double(denominator)).rounded())
        guard let whole else { return "\(lead)\(numerator)/\(denominator)\(suffix)" }

        let (units, rest) = numerator.quotientAndRemainder(dividingBy: denominator)
        guard rest > 0 else { return whole.placing(whole: String(units)) + suffix }
        let gap = units > 0 || whole.requiredCount > 0 ? lead : ""
        return whole.placing(whole: units > 0 ? String(units) : "") + "\(gap)\(rest)/\(denominator)\(suffix)"
    }
}

/// The places for digits on one side of a format's point, with any text around and between them, as in `$#,##0` or
/// `000-0000`.
struct DigitRun {
    private enum Piece {
        case text(String)
        case digit(isRequired: Bool)
    }

    private static let groupSize = 3

    let digitCount: Int
    let requiredCount: Int
    /// How many commas follow a digit without another digit after them. Each divides the number by a thousand.
    private(set) var scalingCommaCount = 0
    private var pieces: [Piece] = []
    private var isGrouped = false

    /// Nil if a token has no place in a number.
    init?(_ tokens: ArraySlice<FormatCode.Token>) {
        digitCount = tokens.count(where: \.isDigit)
        requiredCount = tokens.count { $0 == .digit(isRequired: true) }
        for (index, token) in zip(tokens.indices, tokens) {
            let followsDigit = tokens[..<index].last { $0 != .comma }?.isDigit == true
            if case .digit(let isRequired) = token {
                pieces.append(.digit(isRequired: isRequired))
            } else if token == .comma, followsDigit, tokens[index...].contains(where: \.isDigit) {
                isGrouped = true
            } else if token == .comma, followsDigit {
                scalingCommaCount += 1
            } else if let text = token.literalText {
                pieces.append(.text(text))
            } else {
                return nil
            }
        }
    }

    /// Fills the places from the right. The first one takes all the digits that are left.
    func placing(whole digits: String) -> String {
        var rest = digits[...]
        var placesLeft = digitCount
        var shownCount = 0
        var parts: [String] = []
        for piece in pieces.reversed() {
            switch piece {
            case .text(let text):
                parts.append(text)
            case .digit(let isRequired):
                placesLeft -= 1
                let taken = placesLeft == 0 ? rest : rest.suffix(1)
                rest = rest[..<taken.startIndex]
                for digit in (taken.isEmpty && isRequired ? "0" : taken).reversed() {
                    if isGrouped, shownCount > 0, shownCount.isMultiple(of: Self.groupSize) { parts.append(",") }
                    parts.append(String(digit))
                    shownCount += 1
                }
            }
        }
        // With no place before the point, as in `.00`, the digits are shown all the same.
        return parts.reversed().joined() + rest
    }

    /// Fills the places from the left, with `digitCount` digits. The point comes too, unless no digit is shown.
    func placing(fraction digits: String) -> String {
        var rest = digits[...]
        var isShowing = false
        var parts: [String] = []
        for piece in pieces.reversed() {
            switch piece {
            case .text(let text):
                parts.append(text)
            case .digit(let isRequired):
                let digit = rest.popLast() ?? "0"
                isShowing = isShowing || isRequired || digit != "0"
                if isShowing { parts.append(String(digit)) }
            }
        }
        return (isShowing ? "." : "") + parts.reversed().joined()
    }
}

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
