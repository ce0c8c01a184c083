import CardPressSupport

/// The commands, numbers and flags of SVG path data, by the grammar in section 9.3.9 of SVG 2.
struct PathScanner {
    /// No product of two such numbers overflows.
    private static let largestNumber = 1e12
    private static let excerptLength = 12

    private let bytes: [UInt8]
    private var index = 0

    init(_ data: String) {
        bytes = Array(data.utf8)
        skipSeparators()
    }

    var isAtEnd: Bool { index == bytes.count }

    /// The next byte, if it is a letter.
    var letter: UInt8? { next.flatMap { $0.isASCIILetter ? $0 : nil } }

    private var next: UInt8? { isAtEnd ? nil : bytes[index] }

    mutating func skipLetter() {
        index += 1
        skipSeparators()
    }

    mutating func number() throws -> Double {
        let digits = bytes[index...].leadingNumber
        let value = Double(decimal: String(decoding: digits, as: UTF8.self))
        guard let value, value.magnitude <= Self.largestNumber else {
            throw value == nil
                ? expected("a number", hint: "give the command before it all its numbers")
                : expected("a smaller number", hint: "scale the path down; it is stretched to its box anyway")
        }
        index = digits.endIndex
        skipSeparators()
        return value
    }

    /// One digit, which needs no separator after it.
    mutating func flag() throws -> Bool {
        let isSet = next != .digitZero
        guard skip(oneOf: "01") else {
            throw expected("0 or 1", hint: "an arc takes two radii, an angle, two flags and a point")
        }
        skipSeparators()
        return isSet
    }

    /// All before this place is ASCII, so bytes count as characters.
    func expected(_ what: String, hint: String) -> Failure {
        guard !isAtEnd else { return Failure(.invalidValue, "expected \(what) where the path ends", hint: hint) }
        let excerpt = String(String(decoding: bytes[index...], as: UTF8.self).prefix(Self.excerptLength))
        return Failure(
            .invalidValue, "expected \(what) at character \(index + 1) of the path, \(excerpt.quoted)", hint: hint)
    }

    private mutating func skip(oneOf characters: String) -> Bool {
        guard let next, characters.utf8.contains(next) else { return false }
        index += 1
        return true
    }

    private mutating func skipSeparators() {
        while skip(oneOf: " ,\t\n\r") {}
    }
}
