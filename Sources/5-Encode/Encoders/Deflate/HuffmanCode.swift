/// One symbol's code, packed so that `BitWriter` needs a single load for it.
struct HuffmanCode {
    /// In bits. Four codes and the seven bits that may be left over from before must fit one word.
    static let longest = 14
    /// The part of `word` that holds the length.
    static let lengthMask: UInt64 = 0xFF

    /// The code's bits are at the top, in the order in which they are written, and their number is at the bottom.
    let word: UInt64

    /// For a symbol that does not come.
    static var unused: HuffmanCode { HuffmanCode(word: 0) }

    private init(word: UInt64) {
        self.word = word
    }

    /// `bits` are written from the lowest up.
    init(bits: Int, length: Int) {
        word = UInt64(truncatingIfNeeded: bits &<< (UInt64.bitWidth &- length) | length)
    }

    /// `value` is the code as RFC 1951 shows it, to be written from its highest bit down (3.1.1).
    init(value: Int, length: Int) {
        let reversed = Self.reversed(UInt16(truncatingIfNeeded: value))
        // Reversing all 16 bits leaves the code's own at the bottom once the unused ones are shifted out.
        self.init(bits: Int(reversed) &>> (UInt16.bitWidth &- length), length: length)
    }

    /// Its bits with a 1 above them, which tells their number.
    var marked: UInt16 { UInt16(truncatingIfNeeded: word &>> (0 &- word) | 1 &<< word) }

    /// In bits.
    var length: Int { Int(word & Self.lengthMask) }

    /// Swaps neighbouring bits, then pairs, then nibbles and then bytes.
    private static func reversed(_ value: UInt16) -> UInt16 {
        var bits = ((value & 0x5555) << 1) | ((value >> 1) & 0x5555)
        bits = ((bits & 0x3333) << 2) | ((bits >> 2) & 0x3333)
        bits = ((bits & 0x0F0F) << 4) | ((bits >> 4) & 0x0F0F)
        return bits.byteSwapped
    }
}
