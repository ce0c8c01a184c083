import CardPressCodecs
import CardPressPixels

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

    /// `paint` fills one row, which is filtered while it is still in the nearest cache.
    package func encode(
        width: Int, height: Int, alpha: Bool, effort: Effort = .runs, paint: (_ y: Int, PixelPointer) -> Void
    ) -> EncodedStrip {
        let header = PNGHeader(width: width, height: height, hasAlpha: alpha)
        // Only a search goes back to the pixels, to try other filters.
        let buffers = buffers(for: header, keptRows: effort == .matches ? height : 2)
        let rows = buffers.rows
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
                chunk: PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: buffers.deflated, count: size)),
                checksum: Libdeflate.adler32(of: rows.filtered, count: rows.filteredSize),
                filteredSize: rows.filteredSize,
                isOpaque: isOpaque)
        }

        let runSize = encoder.deflate(rows.filtered, count: rows.filteredSize, into: buffers.deflated)
        let byRuns = strip(size: runSize)
        guard effort == .matches else { return byRuns }
        return matcher?.deflate(rows, into: buffers.deflated, room: buffers.room, toBeat: runSize).map(strip) ?? byRuns
    }

    /// Divides `memory`, which grows if it must.
    private func buffers(for header: PNGHeader, keptRows: Int) -> Buffers {
        let pixelCount = header.width * keptRows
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
        let rows = StripRows(header: header, kept: pixels, keptRows: keptRows, filtered: bytes)
        return Buffers(rows: rows, deflated: bytes + filteredSize + Self.slack, room: room)
    }
}
