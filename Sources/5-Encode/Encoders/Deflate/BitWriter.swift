internal import CardPressCKernels

/// Packs bits into bytes, lowest bit first (RFC 1951, 3.1.1).
///
/// It stores a whole word at a time, so the buffer needs eight bytes beyond the last one that counts.
struct BitWriter {
    /// The first byte that is not complete.
    private(set) var next: UnsafeMutableRawPointer
    /// The bits for that byte. Between calls there are fewer than eight.
    private var pending: UInt64 = 0
    private var pendingCount: UInt64 = 0

    init(to start: UnsafeMutableRawPointer) {
        next = start
    }

    /// `value` fits in `bits` bits, which are at most 56.
    @inline(__always)
    mutating func write(_ value: Int, bits: Int) {
        pending |= UInt64(truncatingIfNeeded: value) &<< pendingCount
        pendingCount &+= UInt64(truncatingIfNeeded: bits)
        flush()
    }

    @inline(__always)
    mutating func write(_ code: HuffmanCode) {
        write(topOf: code.word, length: code.word)
    }

    /// A code and the extra bits that follow it.
    @inline(__always)
    mutating func write(_ code: HuffmanCode, then value: Int, bits: Int) {
        let codeBits = Int(truncatingIfNeeded: code.word &>> (0 &- code.word))
        write(codeBits | value &<< code.length, bits: code.length &+ bits)
    }

    /// Writes four codes, joined into one.
    @inline(__always)
    mutating func write(fourCodes code: (_ place: Int) -> HuffmanCode) {
        var joined: UInt64 = 0
        var length: UInt64 = 0
        for place in 0..<4 {
            let word = code(place).word
            // A masking shift sees only the length in `word`. What the lengths leave in the low byte of `joined`
            // never reaches the codes, which fill the top 56 bits at most.
            joined = (joined &>> word) | word
            length &+= word
        }
        write(topOf: joined, length: length)
    }

    /// Writes the codes of most of `tokens` with AVX-512, and returns how many. It needs 64 spare bytes.
    mutating func writeBatches(of tokens: UnsafeBufferPointer<Token>, markedCodes: UnsafePointer<UInt16>) -> Int {
        var state = cp_bit_writer(next: next, pending: pending, pending_count: pendingCount)
        let done = cp_write_codes(&state, tokens.baseAddress, tokens.count, markedCodes)
        next = state.next
        pending = state.pending
        pendingCount = state.pending_count
        return done
    }

    /// Only a stored block ends on a whole byte for certain. Its count, zero, is followed by its complement (3.2.4).
    mutating func writeEmptyStoredBlock() {
        write(Deflate.BlockType.stored.header(isFinal: false), bits: Deflate.BlockType.headerBits)
        write(0, bits: -Int(pendingCount) & 7)
        write(0, bits: UInt16.bitWidth)
        write(Int(UInt16.max), bits: UInt16.bitWidth)
    }

    /// Writes as many of the top bits of `word` as the low byte of `length` says.
    @inline(__always)
    private mutating func write(topOf word: UInt64, length: UInt64) {
        // A masking shift by minus the length is a shift by 64 less the length.
        let bits = word &>> (0 &- length)
        pending |= bits &<< pendingCount
        pendingCount &+= length & HuffmanCode.lengthMask
        flush()
    }

    /// Stores the pending bits, and moves past the bytes that they complete.
    @inline(__always)
    private mutating func flush() {
        next.storeBytes(of: pending.littleEndian, as: UInt64.self)
        next += Int(truncatingIfNeeded: pendingCount &>> 3)
        pending &>>= pendingCount & ~7
        pendingCount &= 7
    }
}
