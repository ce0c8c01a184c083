import Pixels

/// Filters and deflates strips. It holds one thread's buffers, which stay in the processor's cache.
package final class StripEncoder {
    /// How hard to work on a strip.
    package enum Effort: Int, Sendable {
        case runs
        /// A search for matches too, under the filter that suits the strip.
        case matches
    }

    /// The parts of `memory` for one strip, in the order in which they are filled.
    private struct Buffers {
        let rows: StripRows
        let deflated: UnsafeMutablePointer<UInt8>
        /// The size of `deflated`.
        let room: Int
    }

    private static let cacheLineSize = 64
    /// Spare bytes after the filtered and the deflated rows, since both are written many bytes at a time.
    private static let slack = 64
    /// Deflated rows take at most twice their size, and this much for the headers of blocks.
    private static let headerRoom = 1024

    private var capacity = 0
    private var memory = UnsafeMutableRawPointer.allocate(byteCount: 1, alignment: StripEncoder.cacheLineSize)
    private let encoder = HuffmanEncoder()
    /// Nil when memory is short.
    private lazy var matcher: StripMatcher? = StripMatcher()

    package init() {}

    deinit {
        memory.deallocate()
    }

    /// `paint` fills `width` × `height` pixels.
    package func encode(
        width: Int, height: Int, alpha: Bool, effort: Effort = .runs, paint: (PixelPointer) -> Void
    ) -> EncodedStrip {
        let buffers = buffers(for: PNGHeader(width: width, height: height, hasAlpha: alpha))
        let rows = buffers.rows
        paint(rows.pixels)
        let isOpaque = !alpha || Pixmap.areOpaque(rows.pixels, count: width * height)
        if !isOpaque { Pixmap.unpremultiply(rows.pixels, count: width * height) }

        func strip(size: Int) -> EncodedStrip {
            EncodedStrip(
                chunk: PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: buffers.deflated, count: size)),
                checksum: Adler32(of: rows.filtered, count: rows.filteredSize),
                filteredSize: rows.filteredSize,
                isOpaque: isOpaque)
        }

        rows.apply(.paeth)
        let runSize = encoder.deflate(rows.filtered, count: rows.filteredSize, into: buffers.deflated)
        let byRuns = strip(size: runSize)
        guard effort == .matches else { return byRuns }
        return matcher?.deflate(rows, into: buffers.deflated, room: buffers.room, toBeat: runSize).map(strip) ?? byRuns
    }

    /// Divides `memory`, which grows if it must.
    private func buffers(for header: PNGHeader) -> Buffers {
        let pixelCount = header.width * header.height
        let filteredSize = header.filteredRowSize * header.height
        let pixelsSize = pixelCount * MemoryLayout<Pixel>.size
        let room = 2 * filteredSize + Self.headerRoom
        let bytesSize = filteredSize + Self.slack + room + Self.slack
        if capacity < pixelsSize + bytesSize {
            capacity = pixelsSize + bytesSize
            memory.deallocate()
            memory = .allocate(byteCount: capacity, alignment: Self.cacheLineSize)
        }

        let pixels = memory.bindMemory(to: Pixel.self, capacity: pixelCount)
        let bytes = (memory + pixelsSize).bindMemory(to: UInt8.self, capacity: bytesSize)
        let rows = StripRows(header: header, pixels: pixels, filtered: bytes)
        return Buffers(rows: rows, deflated: bytes + filteredSize + Self.slack, room: room)
    }
}

/// A strip's pixels, and the place for its rows as PNG stores them.
struct StripRows {
    let header: PNGHeader
    let pixels: PixelPointer
    let filtered: UnsafeMutablePointer<UInt8>

    var filteredSize: Int { header.filteredRowSize * header.height }

    /// Filters the rows, or only some, into the start of `filtered`.
    func apply(_ filter: PNGFilter, to rows: Range<Int>? = nil) {
        let width = header.width
        // The first row cannot look above itself.
        let firstFilter: PNGFilter = filter == .none ? .none : .sub
        for (index, y) in (rows ?? 0..<header.height).enumerated() {
            let row = pixels + y * width
            RowFilter.best.write(
                row,
                above: y == 0 ? row : row - width,
                width: width,
                filter: y == 0 ? firstFilter : filter,
                hasAlpha: header.colorType.hasAlpha,
                to: filtered + index * header.filteredRowSize)
        }
    }
}
