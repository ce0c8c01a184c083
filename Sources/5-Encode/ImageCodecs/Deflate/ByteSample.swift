/// A sample of some bytes, which tells whether they are grain and how often each value comes in them.
struct ByteSample {
    /// The bytes between sampled words. A step that is a multiple of neither 3 nor 4 visits every channel.
    private static let step = 61
    private static let wordSize = 8
    /// Fewer words than this say too little.
    private static let fewestWords = 150
    /// In so many places, evenly spread, it looks for the same two words in the `searchDistance` bytes before.
    private static let searchCount = 4
    private static let searchDistance = 2048
    /// The words of zeros that one longest match stands for.
    private static let wordsPerLongestMatch = 32

    /// How often each of deflate's symbols came.
    let counts: [Int]
    private let bytes: UnsafeRawPointer
    /// Where the sampled words lie. Words of zeros are left out, since they are written as runs.
    private let offsets: [Int]

    init(_ bytes: UnsafeRawPointer, count: Int) {
        var counts = [Int](repeating: 0, count: Deflate.symbolCount)
        var offsets: [Int] = []
        counts.withUnsafeMutableBufferPointer { counts in
            for offset in stride(from: 0, to: count - 2 * Self.wordSize, by: Self.step) {
                let word = bytes.word(at: offset)
                guard word != 0 else { continue }
                offsets.append(offset)
                for place in 0..<UInt64(Self.wordSize) {
                    let byte = UInt8(truncatingIfNeeded: word &>> (8 * place))
                    counts[Int(byte)] &+= 1
                }
            }
        }

        let wordsOfZeros = count / Self.step - offsets.count
        counts[Deflate.longestMatchSymbol] = max(0, wordsOfZeros) / Self.wordsPerLongestMatch

        self.counts = counts
        self.bytes = bytes
        self.offsets = offsets
    }

    /// False when the bytes repeat, as those of drawings, text and patterns do.
    var isGrain: Bool {
        guard offsets.count >= Self.fewestWords else { return false }

        // With mostly zeros, one bit a byte is too much to pay.
        let byteCount = offsets.count * Self.wordSize
        guard counts[0] < byteCount * 2 / 3 else { return false }

        let repeats = (1...Self.searchCount).count { search in
            recurs(at: offsets[offsets.count * search / (Self.searchCount + 1)])
        }
        return repeats < Self.searchCount / 2
    }

    /// Whether the two words at `offset` also come shortly before it.
    private func recurs(at offset: Int) -> Bool {
        let first = bytes.word(at: offset)
        let second = bytes.word(at: offset + Self.wordSize)
        return (max(0, offset - Self.searchDistance)..<offset).contains { earlier in
            bytes.word(at: earlier) == first && bytes.word(at: earlier &+ Self.wordSize) == second
        }
    }
}

extension UnsafeRawPointer {
    /// The eight bytes at `offset`, which need not be aligned.
    @inline(__always)
    func word(at offset: Int) -> UInt64 {
        loadUnaligned(fromByteOffset: offset, as: UInt64.self)
    }
}
