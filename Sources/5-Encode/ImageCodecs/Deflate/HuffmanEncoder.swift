/// Deflates the filtered rows of a photo with Huffman codes alone, and runs of zeros where the background shows.
///
/// Grain does not repeat, so searching it for matches, as ISA-L does, takes most of a card's time and gains nothing.
package struct HuffmanEncoder {
    /// The fields that describe the codes of a block (RFC 1951, 3.2.7).
    private enum Header {
        /// HLIT, HDIST and HCLEN each give a count, less the least that it can be.
        static let fewestSymbols = 257
        static let symbolCountBits = 5
        static let fewestDistances = 1
        static let distanceCountBits = 5
        static let fewestLengthCodes = 4
        static let lengthCodeCountBits = 4

        /// Code lengths are written in a code of their own, whose lengths come first and take three bits each.
        static let lengthCodeCount = 19
        static let lengthCodeLengthBits = 3
        /// The first three of them are for symbols that repeat a length, which are not used here.
        static let repeatCodeCount = 3
        /// The other 16 are all this long, so that a length is written as a plain number.
        static let plainLengthBits = 4

        /// Only a distance of one is used. A second distance makes the code complete, with one bit for each.
        static let distanceCount = 2
        static let distanceBits = 1
    }

    /// The bytes that are looked at and coded together.
    private static let wordSize = 8
    /// Fewer zeros than this are written one by one.
    private static let shortestRun = 24

    /// By symbol.
    private let codes: [HuffmanCode]
    private let bytes: UnsafeRawPointer
    private let count: Int

    /// Makes codes from a sample of `bytes`, which must outlive the encoder. Nil when they are not grain.
    package init?(_ bytes: UnsafeRawPointer, count: Int) {
        let sample = ByteSample(bytes, count: count)
        guard sample.isGrain else { return nil }
        codes = HuffmanCode.canonicalCodes(lengths: HuffmanTree.codeLengths(counts: sample.counts))
        self.bytes = bytes
        self.count = count
    }

    /// Writes blocks that are not final and end on a whole byte, and returns their size, which is at most twice
    /// the input's plus 200.
    package func write(to out: UnsafeMutableRawPointer) -> Int {
        var writer = BitWriter(to: out)
        writeHeader(to: &writer)
        codes.withUnsafeBufferPointer { writeBytes(codes: $0, to: &writer) }
        writer.write(codes[Deflate.endOfBlock])
        Self.writeEmptyStoredBlock(to: &writer)
        return writer.next - out
    }

    private func writeHeader(to writer: inout BitWriter) {
        writer.write(Deflate.BlockType.dynamicCodes.header(isFinal: false), bits: Deflate.BlockType.headerBits)
        writer.write(Deflate.symbolCount - Header.fewestSymbols, bits: Header.symbolCountBits)
        writer.write(Header.distanceCount - Header.fewestDistances, bits: Header.distanceCountBits)
        writer.write(Header.lengthCodeCount - Header.fewestLengthCodes, bits: Header.lengthCodeCountBits)

        for place in 0..<Header.lengthCodeCount {
            let length = place < Header.repeatCodeCount ? 0 : Header.plainLengthBits
            writer.write(length, bits: Header.lengthCodeLengthBits)
        }

        for code in codes {
            writer.write(HuffmanCode(value: code.length, length: Header.plainLengthBits))
        }
        for _ in 0..<Header.distanceCount {
            writer.write(HuffmanCode(value: Header.distanceBits, length: Header.plainLengthBits))
        }
    }

    private func writeBytes(codes: UnsafeBufferPointer<HuffmanCode>, to output: inout BitWriter) {
        // A local copy stays in registers.
        var writer = output
        var offset = 0
        while offset &+ Self.wordSize <= count {
            if let length = runOfZeros(at: offset) {
                let match = Deflate.MatchLength(length)
                writer.write(codes[match.symbol])
                // The code for a distance of one is a zero bit, which follows the extra bits.
                writer.write(match.extraBits, bits: match.extraBitCount + Header.distanceBits)
                offset += length
                continue
            }
            writer.write(fourBytesAt: bytes + offset, codes: codes)
            writer.write(fourBytesAt: bytes + offset + 4, codes: codes)
            offset &+= Self.wordSize
        }

        for offset in offset..<count {
            writer.write(codes[Int(byte(at: offset))])
        }
        output = writer
    }

    /// The length of a run at `offset` that is worth a match. The match copies the byte before, which must be zero too.
    @inline(__always)
    private func runOfZeros(at offset: Int) -> Int? {
        guard bytes.word(at: offset) == 0, offset > 0, byte(at: offset - 1) == 0 else { return nil }
        var length = Self.wordSize
        while length < Deflate.longestMatch, offset + length + Self.wordSize <= count {
            guard bytes.word(at: offset + length) == 0 else { break }
            length += Self.wordSize
        }
        guard length >= Self.shortestRun else { return nil }
        return min(length, Deflate.longestMatch)
    }

    @inline(__always)
    private func byte(at offset: Int) -> UInt8 {
        bytes.load(fromByteOffset: offset, as: UInt8.self)
    }

    /// Only a stored block ends on a whole byte for certain. Its count, zero, is followed by its complement (3.2.4).
    private static func writeEmptyStoredBlock(to writer: inout BitWriter) {
        writer.write(Deflate.BlockType.stored.header(isFinal: false), bits: Deflate.BlockType.headerBits)
        writer.padToWholeByte()
        writer.write(0, bits: UInt16.bitWidth)
        writer.write(Int(UInt16.max), bits: UInt16.bitWidth)
    }
}
