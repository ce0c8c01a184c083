import CardPressPixels

/// A match of whole pixels, or up to three literal bytes. Either is three entries of `PixelTokenWriter`'s table, so all
/// tokens are written alike, with no branch.
struct PixelToken {
    /// Where each part of the table starts. The literal bytes come first.
    fileprivate enum Entry {
        /// By the match's number of pixels: the code of its length, and the extra bits.
        static let lengths = 256
        static let distances = lengths + Deflate.longestMatch / 3 + 1
        /// By their number: bits that are zero, and so are room for `extraBits`.
        static let blanks = distances + Deflate.distanceSymbolCount
        static let count = blanks + UInt16.bitWidth
    }

    fileprivate let first: UInt16
    fileprivate let second: UInt16
    fileprivate let third: UInt16
    fileprivate let extraBits: UInt16

    @inline(__always)
    private init(_ first: Int, _ second: Int, _ third: Int, extraBits: Int = 0) {
        self.first = UInt16(truncatingIfNeeded: first)
        self.second = UInt16(truncatingIfNeeded: second)
        self.third = UInt16(truncatingIfNeeded: third)
        self.extraBits = UInt16(truncatingIfNeeded: extraBits)
    }

    @inline(__always)
    init(byte: UInt8) {
        self.init(Int(byte), Entry.blanks, Entry.blanks)
    }

    @inline(__always)
    init(colorOf pixel: Pixel) {
        self.init(Int(pixel & 0xFF), Int(pixel >> 8 & 0xFF), Int(pixel >> 16 & 0xFF))
    }

    @inline(__always)
    init(matchOf pixelCount: Int, at distance: Deflate.Distance) {
        self.init(
            Entry.lengths &+ pixelCount, Entry.distances &+ distance.symbol, Entry.blanks &+ distance.extraBitCount,
            extraBits: distance.extraBits)
    }
}

/// Writes `PixelToken`s as a deflate block, with Huffman codes of its own.
final class PixelTokenWriter {
    private typealias Entry = PixelToken.Entry

    private let header = BlockHeader()
    private let symbols = HuffmanTable(symbolCount: Deflate.symbolCount, longest: HuffmanCode.longest)
    private let distances = HuffmanTable(symbolCount: Deflate.distanceSymbolCount, longest: HuffmanCode.longest)
    /// These two are by entry.
    private let counts = UnsafeMutableBufferPointer<UInt32>.allocate(capacity: Entry.count)
    private let table = UnsafeMutableBufferPointer<Bits>.allocate(capacity: Entry.count)

    init() {
        for entry in table.indices {
            table[entry] = Bits(value: 0, count: max(0, entry - Entry.blanks))
        }
    }

    deinit {
        counts.deallocate()
        table.deallocate()
    }

    /// Writes a block that is not final and ends on a whole byte, and returns its size.
    func deflate(_ tokens: UnsafeBufferPointer<PixelToken>, pixelSize: Int, into out: UnsafeMutableRawPointer) -> Int {
        let pixelCounts = 1...Deflate.longestMatch / pixelSize
        count(tokens, pixelCounts: pixelCounts, pixelSize: pixelSize)
        symbols.build()
        distances.build()
        fillTable(pixelCounts: pixelCounts, pixelSize: pixelSize)

        var writer = BitWriter(to: out)
        header.write(codes: symbols.codes, distanceCodes: distances.codes, to: &writer)
        write(tokens, to: &writer)
        writer.write(symbols.codes[Deflate.endOfBlock])
        writer.writeEmptyStoredBlock()
        return writer.next - out
    }

    private func count(_ tokens: UnsafeBufferPointer<PixelToken>, pixelCounts: ClosedRange<Int>, pixelSize: Int) {
        let counts = counts
        counts.update(repeating: 0)
        for token in tokens {
            counts[Int(token.first)] &+= 1
            counts[Int(token.second)] &+= 1
            counts[Int(token.third)] &+= 1
        }

        symbols.counts.update(repeating: 0)
        _ = symbols.counts.update(fromContentsOf: counts[..<Entry.lengths])
        symbols.counts[Deflate.endOfBlock] = 1
        for pixelCount in pixelCounts {
            symbols.counts[Deflate.MatchLength(pixelCount * pixelSize).symbol] += counts[Entry.lengths + pixelCount]
        }

        _ = distances.counts.update(fromContentsOf: counts[Entry.distances..<Entry.blanks])
        // A table needs two symbols, and no match has either of these.
        distances.counts[0] = 1
        distances.counts[1] = 1
    }

    private func fillTable(pixelCounts: ClosedRange<Int>, pixelSize: Int) {
        let table = table
        let codes = symbols.codes
        for byte in 0..<Entry.lengths {
            table[byte] = Bits(codes[byte])
        }
        for pixelCount in pixelCounts {
            let length = Deflate.MatchLength(pixelCount * pixelSize)
            table[Entry.lengths + pixelCount] =
                Bits(codes[length.symbol]).then(Bits(value: length.extraBits, count: length.extraBitCount))
        }
        for (symbol, code) in distances.codes.enumerated() {
            table[Entry.distances + symbol] = Bits(code)
        }
    }

    private func write(_ tokens: UnsafeBufferPointer<PixelToken>, to output: inout BitWriter) {
        // Local copies stay in registers.
        var writer = output
        let table = table
        for token in tokens {
            let third = table[Int(token.third)]
            let last = Bits(value: third.value | Int(token.extraBits), count: third.count)
            writer.write(table[Int(token.first)].then(table[Int(token.second)]).then(last))
        }
        output = writer
    }
}
