internal import CISAL
import Pixels
import Support

/// Some rows as an IDAT chunk that refers to nothing outside itself, and so fits any picture with the same rows.
package struct EncodedStrip: Sendable {
    let chunk: [UInt8]
    let adler: Int
    let filteredSize: Int
    package let isOpaque: Bool

    package var byteCount: Int { chunk.count }
}

/// Filters and deflates strips. It holds one thread's buffers, which stay in the processor's cache.
package final class StripEncoder {
    private var capacity = 0
    private var memory = UnsafeMutableRawPointer.allocate(byteCount: 1, alignment: 64)
    private let stream = UnsafeMutablePointer<isal_zstream>.allocate(capacity: 1)
    private let tables = UnsafeMutablePointer<UInt8>.allocate(capacity: StripEncoder.tableSize)
    /// Above ISA-L's minimum for level 2, with room for a strip's symbols in one block.
    private static let tableSize = 512 << 10

    package init() {}

    deinit {
        memory.deallocate()
        stream.deallocate()
        tables.deallocate()
    }

    /// `paint` fills `width` × `height` pixels. `isDetailed` says that they are likely to be a photo's.
    package func encode(width: Int, height: Int, alpha: Bool, isDetailed: Bool, paint: (PixelPointer) -> Void) throws
        -> EncodedStrip
    {
        let (count, stride) = (width * height, 1 + width * (alpha ? 4 : 3))
        let (size, room) = (stride * height, 2 * stride * height + 1024)
        if capacity < count * 4 + size + room + 128 {
            capacity = count * 4 + size + room + 128
            memory.deallocate()
            memory = .allocate(byteCount: capacity, alignment: 64)
        }
        let pixels = memory.bindMemory(to: Pixel.self, capacity: count)
        let rows = (memory + count * 4).bindMemory(to: UInt8.self, capacity: size + room + 128)
        let packed = rows + size + 64
        paint(pixels)
        let isOpaque = !alpha || Pixmap.areOpaque(pixels, count: count)
        if !isOpaque { Pixmap.unpremultiply(pixels, count: count) }
        for y in 0..<height {
            // The first row cannot look above itself.
            let (row, type) = (pixels + y * width, y == 0 ? 1 : isDetailed ? 4 : 2)
            rows[y * stride] = UInt8(type)
            RowFilter.best.filter(
                rows + y * stride + 1, count: width, row: row, above: y == 0 ? row : row - width, type: type,
                alpha: alpha)
        }
        let noise = isDetailed ? NoiseCoder(rows, count: size) : nil
        let packedSize = try noise?.write(to: packed) ?? deflate(rows, count: size, into: packed, room: room)
        return EncodedStrip(
            chunk: PNG.chunk("IDAT", UnsafeBufferPointer(start: packed, count: packedSize)),
            adler: Int(isal_adler32(1, rows, UInt64(size))), filteredSize: size, isOpaque: isOpaque)
    }

    /// With no history, ISA-L 2.30 hashes the stream's own address in place of three input bytes, and its output then
    /// differs from run to run. So the first byte goes into a stored block, and is the history for the rest.
    private func deflate(
        _ bytes: UnsafeMutablePointer<UInt8>, count: Int, into out: UnsafeMutablePointer<UInt8>, room: Int
    ) throws -> Int {
        let stored: [UInt8] = [0, 1, 0, 0xFE, 0xFF, bytes[0]]
        out.update(from: stored, count: stored.count)
        isal_deflate_init(stream)
        (stream.pointee.level, stream.pointee.flush) = (2, UInt16(FULL_FLUSH))
        (stream.pointee.level_buf, stream.pointee.level_buf_size) = (tables, UInt32(Self.tableSize))
        var status = isal_deflate_set_dict(stream, bytes, 1)
        (stream.pointee.next_in, stream.pointee.avail_in) = (bytes + 1, UInt32(count - 1))
        (stream.pointee.next_out, stream.pointee.avail_out) = (out + stored.count, UInt32(room - stored.count))
        if status == COMP_OK { status = isal_deflate(stream) }
        // It has flushed everything unless it ran out of room.
        guard status == COMP_OK, stream.pointee.avail_in == 0, stream.pointee.avail_out > 0 else {
            throw Failure("ISA-L cannot compress the picture (error \(status))")
        }
        return stored.count + Int(stream.pointee.total_out)
    }
}

extension PNG {
    package init(width: Int, height: Int, hasAlpha: Bool, strips: [EncodedStrip]) {
        var (sum, sumOfSums) = (1, 0)
        for strip in strips {
            sumOfSums = (sumOfSums + strip.adler >> 16 + strip.filteredSize * (sum + 65520)) % 65521
            sum = (sum + strip.adler & 0xFFFF + 65520) % 65521
        }
        // The zlib header; and at the end an empty final block and the Adler-32 of all rows.
        let (head, tail) = (
            Self.chunk("IDAT", [0x78, 1]), Self.chunk("IDAT", [3, 0] + Self.bigEndian(sumOfSums << 16 | sum))
        )
        self.init(width: width, height: height, hasAlpha: hasAlpha, chunks: [head] + strips.map(\.chunk) + [tail])
    }
}
