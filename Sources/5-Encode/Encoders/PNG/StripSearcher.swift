internal import CardPressCZlib
import CardPressCodecs

/// Deflates a strip with a search for matches, under the filter that does best on a few of its rows.
struct StripSearcher {
    private static let trialRowCount = 4
    private static let filters: [PNGFilter] = [.none, .sub, .up, .paeth]
    /// Rows that the quick way leaves larger than this share of themselves may be grain, which has no matches to find.
    private static let grainShare = 0.25
    /// They are taken for it if the trial does this much worse than that way did.
    private static let grainLoss = 1.02

    private let quick: Libdeflate.Compressor
    private let usual: Libdeflate.Compressor
    private let joiner: BlockJoiner

    /// Nil when memory is short.
    init?() {
        guard let quick = Libdeflate.Compressor(.quick),
            let usual = Libdeflate.Compressor(.usual),
            let joiner = BlockJoiner()
        else { return nil }
        self.quick = quick
        self.usual = usual
        self.joiner = joiner
    }

    /// Writes blocks that are not final and end on a whole byte, and returns their size. Nil unless that is less than
    /// `quickSize`.
    func deflate(_ rows: StripRows, toBeat quickSize: Int) -> Int? {
        let height = rows.header.height
        let trialRows = (0..<height).dropFirst(max(0, height - Self.trialRowCount) / 2).prefix(Self.trialRowCount)
        let trialSize = trialRows.count * rows.rowSize
        let sizes = Self.filters.map { filter in
            rows.apply(filter, to: trialRows)
            let size = quick.deflate(rows.filtered, count: trialSize, into: rows.deflated, capacity: rows.capacity)
            return (filter: filter, size: size)
        }
        guard let best = sizes.min(by: { $0.size < $1.size }) else { return nil }

        let quickShare = Double(quickSize) / Double(rows.filteredSize)
        let trialShare = Double(best.size) / Double(trialSize)
        guard quickShare < Self.grainShare || trialShare < quickShare * Self.grainLoss else { return nil }

        rows.apply(best.filter)
        let size = usual.deflate(rows.filtered, count: rows.filteredSize, into: rows.deflated, capacity: rows.capacity)
        guard size > 0, size < quickSize else { return nil }
        return joiner.open(rows.deflated, size: size, original: .init(start: rows.filtered, count: rows.filteredSize))
    }
}

/// Lets other blocks follow a finished deflate stream. libdeflate can write no other kind, and does not say where its
/// last block starts or ends, so zlib reads the stream to find out.
private final class BlockJoiner {
    /// What zlib reports in `data_type`: the unused bits of the last byte that it took, and where it stopped.
    private static let unusedBitsMask: Int32 = 7
    private static let inFinalBlock: Int32 = 64
    private static let betweenBlocks: Int32 = 128
    /// A negative number of window bits asks for bare blocks.
    private static let bareWindowBits: Int32 = -15

    /// zlib keeps a pointer to it, so it must not move.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)

    /// Nil when memory is short.
    init?() {
        stream.initialize(to: z_stream())
        guard inflateInit2_(stream, Self.bareWindowBits, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK
        else { return nil }
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    /// Makes the last block an ordinary one, adds an empty one that ends on a whole byte, and returns the new size.
    /// `blocks` have 16 bytes to spare. `original` is what they hold, and is overwritten with the same. Nil if zlib fails.
    func open(_ blocks: UnsafeMutablePointer<UInt8>, size: Int, original: UnsafeMutableBufferPointer<UInt8>) -> Int? {
        inflateReset(stream)
        stream.pointee.next_in = blocks
        stream.pointee.avail_in = uInt(size)
        stream.pointee.next_out = original.baseAddress
        stream.pointee.avail_out = uInt(original.count)

        // Both are in bits.
        var lastStart = 0
        var end = 0
        repeat {
            lastStart = end
            guard inflate(stream, Z_BLOCK) == Z_OK, stream.pointee.data_type & Self.betweenBlocks != 0 else {
                return nil
            }
            end = Int(stream.pointee.total_in) * UInt8.bitWidth - Int(stream.pointee.data_type & Self.unusedBitsMask)
        } while stream.pointee.data_type & Self.inFinalBlock == 0

        // A block's first bit says that it is the final one.
        blocks[lastStart / UInt8.bitWidth] &= ~(1 << (lastStart % UInt8.bitWidth))

        let (wholeBytes, bits) = end.quotientAndRemainder(dividingBy: UInt8.bitWidth)
        var writer = BitWriter(to: blocks + wholeBytes)
        writer.write(Int(blocks[wholeBytes]) & (1 << bits - 1), bits: bits)
        writer.writeEmptyStoredBlock()
        return writer.next - UnsafeMutableRawPointer(blocks)
    }
}
