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

    /// Encodes a whole picture. `paint` fills one row.
    package init(width: Int, height: Int, channels: StripEncoder.Channels, paint: (_ y: Int, PixelPointer) -> Void) {
        let encoder = StripEncoder()
        let strips = stride(from: 0, to: height, by: Self.stripHeight).map { top in
            encoder.encode(width: width, height: min(Self.stripHeight, height - top), channels: channels) { y, pixels in
                paint(top + y, pixels)
            }
        }
        self.init(width: width, height: height, hasAlpha: channels != .opaque, strips: strips)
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
    package enum Effort: Sendable {
        /// For a strip whose rows are known to be equal. Only the first is painted.
        case oneRow
        /// Matches of whole pixels, or else run lengths.
        case quick
        /// A search for matches too, under the filter that suits the strip.
        case search
    }

    /// What the four bytes of a pixel are.
    package enum Channels: Sendable {
        /// The fourth is left out.
        case opaque
        case premultiplied
        /// All four are stored as they are.
        case inks
    }

    private static let cacheLineSize = 64
    /// Spare bytes before the pixels and after the filtered and the deflated rows, which are all worked on in vectors.
    private static let slack = 64
    /// Deflated rows take at most twice their size, and this much for the headers of blocks.
    private static let headerBytes = 1024

    private var memorySize = 0
    private var memory = UnsafeMutableRawPointer.allocate(byteCount: 1, alignment: StripEncoder.cacheLineSize)
    private let vectors: Vectors
    private let encoder: HuffmanEncoder
    private let matcher: PixelMatcher
    private let tokenWriter = PixelTokenWriter()
    /// Nil when memory is short.
    private lazy var searcher: StripSearcher? = StripSearcher()

    package init(vectors: Vectors = .best) {
        self.vectors = vectors
        encoder = HuffmanEncoder(vectors: vectors)
        matcher = PixelMatcher(vectors: vectors)
    }

    deinit {
        memory.deallocate()
    }

    /// `paint` fills one row, which is coded while it is still in the nearest cache.
    package func encode(
        width: Int, height: Int, channels: Channels, effort: Effort = .quick, paint: (_ y: Int, PixelPointer) -> Void
    ) -> EncodedStrip {
        let rows = rows(for: PNGHeader(width: width, height: height, hasAlpha: channels != .opaque))
        var isOpaque = true
        func fill(row y: Int) {
            let row = rows.pixels(y: y)
            paint(y, row)
            if channels == .premultiplied, !Pixmap.areOpaque(row, count: width) {
                isOpaque = false
                Pixmap.unpremultiply(row, count: width)
            }
        }

        func strip(size: Int, checksum: UInt32?) -> EncodedStrip {
            EncodedStrip(
                chunk: PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: rows.deflated, count: size)),
                checksum: checksum ?? Libdeflate.adler32(of: rows.filtered, count: rows.filteredSize),
                filteredSize: rows.filteredSize,
                isOpaque: isOpaque)
        }

        let (size, checksum) =
            effort == .oneRow && height > 1 ? deflateEqual(rows, fill: fill) : deflate(rows, fill: fill)
        let quick = strip(size: size, checksum: checksum)
        guard effort == .search, let smaller = searcher?.deflate(rows, toBeat: size) else { return quick }
        return strip(size: smaller, checksum: nil)
    }

    /// With no checksum, all the filtered rows are there to take one from.
    private func deflate(_ rows: StripRows, fill: (_ y: Int) -> Void) -> (size: Int, checksum: UInt32?) {
        // Nil once the matcher has given up.
        var checksum: RowChecksum? = RowChecksum()
        for y in 0..<rows.header.height {
            fill(y)
            if checksum == nil {
                rows.apply(.paeth, toRow: y, at: y)
            } else if matcher.add(row: y, of: rows) {
                checksum?.add(rows.pixels(y: y), of: rows.header, vectors: vectors)
            } else {
                rows.apply(.paeth, to: 0..<y + 1)
                checksum = nil
            }
        }
        guard let checksum else {
            return (encoder.deflate(rows.filtered, count: rows.filteredSize, into: rows.deflated), nil)
        }
        return (tokenWriter.deflate(matcher.tokens, of: rows), checksum.value)
    }

    /// A filter makes zeros of every row but the first. There are at least two.
    private func deflateEqual(_ rows: StripRows, fill: (_ y: Int) -> Void) -> (size: Int, checksum: UInt32?) {
        fill(0)
        rows.apply(.sub, toRow: 0, at: 0)
        let zeros = rows.filtered + rows.rowSize
        zeros.update(repeating: 0, count: rows.rowSize)
        zeros[0] = PNGFilter.paeth.rawValue

        let ofZeros = uLong(Libdeflate.adler32(of: zeros, count: rows.rowSize))
        var checksum = uLong(Libdeflate.adler32(of: rows.filtered, count: rows.rowSize))
        for _ in 1..<rows.header.height {
            checksum = adler32_combine(checksum, ofZeros, rows.rowSize)
        }
        let size = encoder.deflate(
            rows.filtered, then: zeros, times: rows.header.height - 1, rowSize: rows.rowSize, into: rows.deflated)
        return (size, UInt32(checksum))
    }

    /// Divides `memory`, which grows if it must.
    private func rows(for header: PNGHeader) -> StripRows {
        let pixelCount = header.width * header.height
        let filteredSize = header.filteredRowSize * header.height
        let pixelsSize = Self.slack + pixelCount * MemoryLayout<Pixel>.size
        let capacity = 2 * filteredSize + Self.headerBytes
        let bytesSize = filteredSize + Self.slack + capacity + Self.slack
        if memorySize < pixelsSize + bytesSize {
            memorySize = pixelsSize + bytesSize
            memory.deallocate()
            memory = .allocate(byteCount: memorySize, alignment: Self.cacheLineSize)
        }

        let pixels = (memory + Self.slack).bindMemory(to: Pixel.self, capacity: pixelCount)
        let bytes = (memory + pixelsSize).bindMemory(to: UInt8.self, capacity: bytesSize)
        return StripRows(
            header: header, pixels: pixels, filtered: bytes,
            deflated: bytes + filteredSize + Self.slack, capacity: capacity)
    }
}

/// The places for a strip's pixels, for its rows as PNG filters them, and for those rows deflated.
struct StripRows {
    let header: PNGHeader
    let pixels: PixelPointer
    let filtered: UnsafeMutablePointer<UInt8>
    let deflated: UnsafeMutablePointer<UInt8>
    /// The size of `deflated`.
    let capacity: Int

    /// These three are in bytes, as filtered.
    var pixelSize: Int { header.colorType.hasAlpha ? 4 : 3 }
    var rowSize: Int { 1 + header.width * pixelSize }
    var filteredSize: Int { rowSize * header.height }

    func pixels(y: Int) -> PixelPointer {
        pixels + y * header.width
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
            to: filtered + place * rowSize)
    }
}
