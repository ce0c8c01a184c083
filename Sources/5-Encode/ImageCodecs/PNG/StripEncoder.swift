import Pixels

/// Filters and deflates strips. It holds one thread's buffers, which stay in the processor's cache.
package final class StripEncoder {
    /// The parts of `memory` for one strip, in the order in which they are filled.
    private struct Buffers {
        let pixels: PixelPointer
        let filtered: UnsafeMutablePointer<UInt8>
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
    private let compressor = ISAL.Compressor()

    package init() {}

    deinit {
        memory.deallocate()
    }

    /// `paint` fills `width` × `height` pixels. `isDetailed` says that they are likely to be a photo's.
    package func encode(
        width: Int, height: Int, alpha: Bool, isDetailed: Bool, paint: (PixelPointer) -> Void
    ) throws -> EncodedStrip {
        let pixelCount = width * height
        let rowSize = PNGHeader(width: width, height: height, hasAlpha: alpha).filteredRowSize
        let filteredSize = rowSize * height
        let buffers = buffers(pixelCount: pixelCount, filteredSize: filteredSize)

        paint(buffers.pixels)
        let isOpaque = !alpha || Pixmap.areOpaque(buffers.pixels, count: pixelCount)
        if !isOpaque { Pixmap.unpremultiply(buffers.pixels, count: pixelCount) }

        let bodyFilter: PNGFilter = isDetailed ? .paeth : .up
        for y in 0..<height {
            // The first row cannot look above itself.
            let filter = y == 0 ? .sub : bodyFilter
            let row = buffers.pixels + y * width
            let above = y == 0 ? row : row - width
            RowFilter.best.write(
                row, above: above, width: width, filter: filter, hasAlpha: alpha, to: buffers.filtered + y * rowSize)
        }

        let deflatedSize = try deflate(buffers, count: filteredSize, isDetailed: isDetailed)
        return EncodedStrip(
            chunk: PNGChunk.bytes(.imageData, data: UnsafeBufferPointer(start: buffers.deflated, count: deflatedSize)),
            checksum: Adler32(of: buffers.filtered, count: filteredSize),
            filteredSize: filteredSize,
            isOpaque: isOpaque)
    }

    /// Divides `memory`, which grows if it must.
    private func buffers(pixelCount: Int, filteredSize: Int) -> Buffers {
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
        return Buffers(pixels: pixels, filtered: bytes, deflated: bytes + filteredSize + Self.slack, room: room)
    }

    /// Deflates `count` filtered bytes, and returns the size of the result.
    private func deflate(_ buffers: Buffers, count: Int, isDetailed: Bool) throws -> Int {
        if isDetailed, let encoder = HuffmanEncoder(buffers.filtered, count: count) {
            return encoder.write(to: buffers.deflated)
        }
        return try compressor.deflate(buffers.filtered, count: count, into: buffers.deflated, room: buffers.room)
    }
}
