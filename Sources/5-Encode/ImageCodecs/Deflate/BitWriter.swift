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

    /// Writes the codes of four bytes, joined into one.
    @inline(__always)
    mutating func write(fourBytesAt bytes: UnsafeRawPointer, codes: UnsafeBufferPointer<HuffmanCode>) {
        var joined: UInt64 = 0
        var length: UInt64 = 0
        for place in 0..<4 {
            let word = codes[Int(bytes.load(fromByteOffset: place, as: UInt8.self))].word
            // A masking shift sees only the length in `word`. What the lengths leave in the low byte of `joined`
            // never reaches the codes, which fill the top 56 bits at most.
            joined = (joined &>> word) | word
            length &+= word
        }
        write(topOf: joined, length: length)
    }

    /// Writes zeros up to the end of the byte.
    @inline(__always)
    mutating func padToWholeByte() {
        write(0, bits: -Int(pendingCount) & 7)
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
