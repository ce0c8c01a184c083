/// Deflates filtered rows with run lengths and Huffman codes, and looks for no other matches.
///
/// Grain does not repeat, and what repeats in text and drawings is mostly runs. A search takes most of a card's time,
/// and a quick one finds less than exact codes save.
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

    /// These three are by token.
    private let counts = UnsafeMutablePointer<UInt32>.allocate(capacity: Tokens.kindCount)
    private let codes = UnsafeMutablePointer<HuffmanCode>.allocate(capacity: Tokens.kindCount)
    private let markedCodes = UnsafeMutablePointer<UInt16>.allocate(capacity: Tokens.kindCount)

    package init(vectors: Vectors = .best) {
        self.vectors = vectors
        tokenizer = Tokenizer(vectors: vectors)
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
        let tokens = tokenizer.tokens(of: bytes, count: count)
        chooseCodes(for: tokens)

        var writer = BitWriter(to: out)
        header.write(codes: table.codes, to: &writer)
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
