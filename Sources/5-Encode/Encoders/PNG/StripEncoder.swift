internal import CardPressCZlib
import CardPressCodecs
import CardPressPixels

/// Some rows as an IDAT chunk that refers to nothing outside itself, and so fits any picture with the same rows.
package struct EncodedStrip: Sendable {
    let chunk: [UInt8]
    /// The Adler-32 checksum of the filtered rows, and their size in bytes.
    let checksum: UInt32
    let filteredSize: Int
    package let isOpaque: Bool

    package var byteCount: Int { chunk.count }
}

extension PNG {
    private static let stripHeight = 64

    /// Encodes a whole picture. `paint` fills one row with premultiplied pixels.
    package init(width: Int, height: Int, hasAlpha: Bool, paint: (_ y: Int, PixelPointer) -> Void) {
        let encoder = StripEncoder()
        let strips = stride(from: 0, to: height, by: Self.stripHeight).map { top in
            encoder.encode(width: width, height: min(Self.stripHeight, height - top), alpha: hasAlpha) { y, pixels in
                paint(top + y, pixels)
            }
        }
        self.init(width: width, height: height, hasAlpha: hasAlpha, strips: strips)
    }

    /// Joins strips, given from the top down, by putting the two ends of a zlib stream round them.
    package init(width: Int, height: Int, hasAlpha: Bool, strips: [EncodedStrip]) {
        let checksum = strips.reduce(adler32(0, nil, 0)) { adler32_combine($0, uLong($1.checksum), $1.filteredSize) }
        var ending = Deflate.emptyFinalBlock
        ending.append(bigEndian32: Int(checksum))

        let first = PNGChunk.bytes(.imageData, data: Zlib.header)
        let last = PNGChunk.bytes(.imageData, data: ending)
        self.init(width: width, height: height, hasAlpha: hasAlpha, chunks: [first] + strips.map(\.chunk) + [last])
    }
}

/// Filters and deflates strips. It holds one thread's buffers, which stay in the processor's cache.
package final class StripEncoder {
    /// How hard to work on a strip.
    package enum Effort: Int, Sendable {
        case runs
        /// A search for matches too, under the filter that suits the strip.
        case matches
    }

    private static let cacheLineSize = 64
    /// Spare bytes after the filtered and the deflated rows, since both are written many bytes at a time.
    private static let slack = 64
    /// Deflated rows take at most twice their size, and this much for the headers of blocks.
    private static let headerBytes = 1024

    private var memorySize = 0
    private var memory = UnsafeMutableRawPointer.allocate(byteCount: 1, alignment: StripEncoder.cacheLineSize)
    private let encoder = HuffmanEncoder()
    /// Nil when memory is short.
    private lazy var matcher: StripMatcher? = StripMatcher()

    package init() {}

    deinit {
        memory.deallocate()
    }

    /// `paint` fills one row, which is filtered while it is still in the nearest cache.
    package func encode(
        width: Int, height: Int, alpha: Bool, effort: Effort = .runs, paint: (_ y: Int, PixelPointer) -> Void
    ) -> EncodedStrip {
        let header = PNGHeader(width: width, height: height, hasAlpha: alpha)
        // Only a search goes back to the pixels, to try other filters.
        let rows = rows(for: header, keptRows: effort == .matches ? height : 2)
        var isOpaque = true
        for y in 0..<height {
            let row = rows.pixels(y: y)
            paint(y, row)
            if alpha, !Pixmap.areOpaque(row, count: width) {
                isOpaque = false
                Pixmap.unpremultiply(row, count: width)
            }
            rows.apply(.paeth, toRow: y, at: y)
        }

        func strip(size: Int) -> EncodedStrip {
            EncodedStrip(
                chunk: PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: rows.deflated, count: size)),
                checksum: Libdeflate.adler32(of: rows.filtered, count: rows.filteredSize),
                filteredSize: rows.filteredSize,
                isOpaque: isOpaque)
        }

        let runSize = encoder.deflate(rows.filtered, count: rows.filteredSize, into: rows.deflated)
        let byRuns = strip(size: runSize)
        guard effort == .matches else { return byRuns }
        return matcher?.deflate(rows, toBeat: runSize).map(strip) ?? byRuns
    }

    /// Divides `memory`, which grows if it must.
    private func rows(for header: PNGHeader, keptRows: Int) -> StripRows {
        let pixelCount = header.width * keptRows
        let filteredSize = header.filteredRowSize * header.height
        let pixelsSize = pixelCount * MemoryLayout<Pixel>.size
        let capacity = 2 * filteredSize + Self.headerBytes
        let bytesSize = filteredSize + Self.slack + capacity + Self.slack
        if memorySize < pixelsSize + bytesSize {
            memorySize = pixelsSize + bytesSize
            memory.deallocate()
            memory = .allocate(byteCount: memorySize, alignment: Self.cacheLineSize)
        }

        let pixels = memory.bindMemory(to: Pixel.self, capacity: pixelCount)
        let bytes = (memory + pixelsSize).bindMemory(to: UInt8.self, capacity: bytesSize)
        return StripRows(
            header: header, kept: pixels, keptRows: keptRows, filtered: bytes,
            deflated: bytes + filteredSize + Self.slack, capacity: capacity)
    }
}

/// The places for a strip's pixels, for its rows as PNG filters them, and for those rows deflated.
struct StripRows {
    let header: PNGHeader
    /// Room for `keptRows` rows. If the strip has more, each takes the place of the oldest.
    let kept: PixelPointer
    let keptRows: Int
    let filtered: UnsafeMutablePointer<UInt8>
    let deflated: UnsafeMutablePointer<UInt8>
    /// The size of `deflated`.
    let capacity: Int

    var filteredSize: Int { header.filteredRowSize * header.height }

    func pixels(y: Int) -> PixelPointer {
        kept + y % keptRows * header.width
    }

    /// Filters the rows, or only some, into the start of `filtered`.
    func apply(_ filter: PNGFilter, to rows: Range<Int>? = nil) {
        for (place, y) in (rows ?? 0..<header.height).enumerated() {
            apply(filter, toRow: y, at: place)
        }
    }

    /// `place` counts the rows of `filtered`.
    func apply(_ filter: PNGFilter, toRow y: Int, at place: Int) {
        // The first row cannot look above itself.
        let filter = y == 0 && filter != .none ? .sub : filter
        filter.write(
            pixels(y: y),
            above: pixels(y: max(0, y - 1)),
            width: header.width,
            hasAlpha: header.colorType.hasAlpha,
            to: filtered + place * header.filteredRowSize)
    }
}

/// Deflates a strip with a search for matches, under the filter that does best on a few of its rows.
private struct StripMatcher {
    private static let trialRowCount = 4
    private static let filters: [PNGFilter] = [.none, .sub, .up, .paeth]
    /// Rows that runs leave larger than this share of themselves may be grain, which has no matches to find.
    private static let grainShare = 0.25
    /// They are taken for it if the trial does this much worse than runs did.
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
    /// `runSize`, which is what run lengths alone give.
    func deflate(_ rows: StripRows, toBeat runSize: Int) -> Int? {
        let height = rows.header.height
        let trialRows = (0..<height).dropFirst(max(0, height - Self.trialRowCount) / 2).prefix(Self.trialRowCount)
        let trialSize = trialRows.count * rows.header.filteredRowSize
        let sizes = Self.filters.map { filter in
            rows.apply(filter, to: trialRows)
            let size = quick.deflate(rows.filtered, count: trialSize, into: rows.deflated, capacity: rows.capacity)
            return (filter: filter, size: size)
        }
        guard let best = sizes.min(by: { $0.size < $1.size }) else { return nil }

        let runShare = Double(runSize) / Double(rows.filteredSize)
        let trialShare = Double(best.size) / Double(trialSize)
        guard runShare < Self.grainShare || trialShare < runShare * Self.grainLoss else { return nil }

        rows.apply(best.filter)
        let size = usual.deflate(rows.filtered, count: rows.filteredSize, into: rows.deflated, capacity: rows.capacity)
        guard size > 0, size < runSize else { return nil }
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
