/// A set of keys, with one bit for each. A card's every object asks for dozens, which makes hashing them show.
struct KeyMask: Sendable {
    private static let bitsPerWord = UInt8(UInt64.bitWidth)

    private var words = SIMD4<UInt64>.zero

    func contains(_ key: Key) -> Bool {
        let (word, bit) = Self.place(of: key)
        return words[word] & bit != 0
    }

    func meets(_ other: KeyMask) -> Bool {
        words & other.words != .zero
    }

    mutating func insert(_ key: Key) {
        let (word, bit) = Self.place(of: key)
        words[word] |= bit
    }

    /// An enum with no payloads is stored as the number of its case.
    private static func place(of key: Key) -> (word: Int, bit: UInt64) {
        let number = unsafeBitCast(key, to: UInt8.self)
        return (Int(number / bitsPerWord), 1 << UInt64(number % bitsPerWord))
    }
}
