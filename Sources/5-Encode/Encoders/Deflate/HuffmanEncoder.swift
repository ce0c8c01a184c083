internal import CardPressCKernels

/// Deflates filtered rows with run lengths and Huffman codes, and looks for no other matches.
///
/// It is for photos, whose grain does not repeat. A search would take most of a card's time, and a quick one finds less
/// than exact codes save.
package final class HuffmanEncoder {
    /// Among many tokens, `sampleSize` are counted in every `sampleStep`. A step that is a multiple of neither 3 nor 4
    /// visits every channel.
    private static let sampleStep = 65
    private static let sampleSize = 8
    private static let fewestSampled = 8192

    private let vectors: Vectors
    private let tokenizer: Tokenizer
    private let header = BlockHeader()
    private let table = HuffmanTable(symbolCount: Deflate.symbolCount, longest: HuffmanCode.longest)
    /// A second distance makes the code complete.
    private let distances = HuffmanTable(symbolCount: 2, longest: Tokens.distanceBits)

    /// These three are by token.
    private let counts = UnsafeMutablePointer<UInt32>.allocate(capacity: Tokens.kindCount)
    private let codes = UnsafeMutablePointer<HuffmanCode>.allocate(capacity: Tokens.kindCount)
    private let markedCodes = UnsafeMutablePointer<UInt16>.allocate(capacity: Tokens.kindCount)

    package init(vectors: Vectors = .best) {
        self.vectors = vectors
        tokenizer = Tokenizer(vectors: vectors)
        distances.counts.update(repeating: 1)
        distances.build()
        codes.initialize(repeating: .unused, count: Tokens.kindCount)
        markedCodes.initialize(repeating: 0, count: Tokens.kindCount)
        for tail in Tokens.tails {
            codes[Int(tail.token)] = tail.code
            markedCodes[Int(tail.token)] = tail.code.marked
        }
    }

    deinit {
        counts.deallocate()
        codes.deallocate()
        markedCodes.deallocate()
    }

    /// Writes blocks that are not final and end on a whole byte, and returns their size. It needs room for twice the
    /// input plus 700. `count` is at least one, and 64 more bytes must be readable.
    package func deflate(_ bytes: UnsafePointer<UInt8>, count: Int, into out: UnsafeMutableRawPointer) -> Int {
        deflate(tokenizer.tokens(of: bytes, count: count), into: out)
    }

    /// The same for one row, and another that follows it some `times`.
    func deflate(
        _ first: UnsafePointer<UInt8>, then other: UnsafePointer<UInt8>, times: Int, rowSize: Int,
        into out: UnsafeMutableRawPointer
    ) -> Int {
        var tokens = Array(tokenizer.tokens(of: first, count: rowSize))
        let repeated = tokenizer.tokens(of: other, count: rowSize)
        for _ in 0..<times {
            tokens += repeated
        }
        return tokens.withUnsafeBufferPointer { deflate($0, into: out) }
    }

    private func deflate(_ tokens: UnsafeBufferPointer<Token>, into out: UnsafeMutableRawPointer) -> Int {
        chooseCodes(for: tokens)

        var writer = BitWriter(to: out)
        header.write(codes: table.codes, distanceCodes: distances.codes, to: &writer)
        let done = vectors == .avx512 ? writer.writeBatches(of: tokens, markedCodes: markedCodes) : 0
        write(UnsafeBufferPointer(rebasing: tokens[done...]), to: &writer)
        writer.write(codes[Deflate.endOfBlock])
        writer.writeEmptyStoredBlock()
        return writer.next - out
    }

    private func chooseCodes(for tokens: UnsafeBufferPointer<Token>) {
        if tokens.count < Self.fewestSampled {
            count(tokens)
        } else {
            sample(tokens)
        }
        counts[Deflate.endOfBlock] = 1
        _ = table.counts.update(fromContentsOf: UnsafeBufferPointer(start: counts, count: Deflate.symbolCount))
        table.build()

        let chosen = table.codes
        for symbol in 0..<Deflate.symbolCount {
            codes[symbol] = chosen[symbol]
            markedCodes[symbol] = chosen[symbol].marked
        }
    }

    private func count(_ tokens: UnsafeBufferPointer<Token>) {
        let counts = counts
        counts.update(repeating: 0, count: Tokens.kindCount)
        for token in tokens {
            counts[Int(token)] &+= 1
        }
    }

    private func sample(_ tokens: UnsafeBufferPointer<Token>) {
        let counts = counts
        // A sample may miss any symbol.
        counts.update(repeating: 1, count: Tokens.kindCount)
        for start in stride(from: 0, through: tokens.count - Self.sampleSize, by: Self.sampleStep) {
            for place in 0..<Self.sampleSize {
                counts[Int(tokens[start &+ place])] &+= UInt32(Self.sampleStep / Self.sampleSize)
            }
        }
    }

    private func write(_ tokens: UnsafeBufferPointer<Token>, to output: inout BitWriter) {
        // Local copies stay in registers.
        var writer = output
        let codes = codes
        var done = 0
        while done &+ 4 <= tokens.count {
            writer.write { codes[Int(tokens[done &+ $0])] }
            done &+= 4
        }
        for token in tokens[done...] {
            writer.write(codes[Int(token)])
        }
        output = writer
    }
}

/// The vector instructions that filtering and deflating use. The Swift code defines each result, and the twins give the same.
package enum Vectors: Sendable {
    case none
    case avx2
    /// AVX2, and wider vectors for writing Huffman codes.
    case avx512

    /// Those that this processor can run, with the fastest last.
    package static let available: [Vectors] =
        [.none] + (cp_has_avx2() ? [.avx2] : []) + (cp_has_avx512() ? [.avx512] : [])
    package static let best: Vectors = available.last ?? .none
}

/// Up to 56 bits, with the first to be written at the bottom.
struct Bits {
    let value: Int
    let count: Int

    @inline(__always)
    func then(_ next: Bits) -> Bits {
        Bits(value: value | next.value &<< count, count: count &+ next.count)
    }
}

extension Bits {
    @inline(__always)
    init(lowest count: Int, of number: Int) {
        self.init(value: number & (1 &<< count &- 1), count: count)
    }

    @inline(__always)
    init(_ code: HuffmanCode) {
        self.init(value: Int(truncatingIfNeeded: code.word &>> (0 &- code.word)), count: code.length)
    }
}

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

    @inline(__always)
    mutating func write(_ bits: Bits) {
        write(bits.value, bits: bits.count)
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
