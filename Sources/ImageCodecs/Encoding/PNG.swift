internal import CDeflate
internal import CISAL
import Raster
import Support

/// A compressed picture: the rows of a PNG file, which a PDF can hold as they are.
package struct PNG: Sendable {
    static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10]

    package let width: Int
    package let height: Int
    package let hasAlpha: Bool
    /// Whole IDAT chunks.
    let chunks: [[UInt8]]

    /// The file, in pieces that are shared with other cards and so not joined.
    package func pieces(dpi: Double) -> [[UInt8]] {
        let perMetre = Self.bigEndian(Int(dpi / 0.0254, within: 1...Int(Int32.max)))
        let head = [
            Self.signature,
            Self.chunk("IHDR", Self.bigEndian(width) + Self.bigEndian(height) + [8, hasAlpha ? 6 : 2, 0, 0, 0]),
            Self.chunk("sRGB", [0]), Self.chunk("pHYs", perMetre + perMetre + [1]),
        ]
        return head + chunks + [Self.chunk("IEND", [])]
    }

    var zlibStream: [[UInt8]] { chunks.map { Array($0.dropFirst(8).dropLast(4)) } }

    static func bigEndian(_ value: Int) -> [UInt8] {
        withUnsafeBytes(of: UInt32(truncatingIfNeeded: value).bigEndian, Array.init)
    }

    static func crc(_ bytes: UnsafePointer<UInt8>?, count: Int) -> Int { Int(crc32_gzip_refl(0, bytes, UInt64(count))) }

    static func chunk(_ type: String, _ data: some Collection<UInt8>) -> [UInt8] {
        var chunk: [UInt8] = []
        chunk.reserveCapacity(data.count + 12)
        chunk += bigEndian(data.count)
        chunk += type.utf8
        chunk += data
        chunk += bigEndian(chunk.withUnsafeBufferPointer { crc($0.baseAddress?.advanced(by: 4), count: $0.count - 4) })
        return chunk
    }
}

extension PNG {
    /// The slow way to a small file: the best filter for each row, and one thorough deflate over all of them.
    /// The pixmap's pixels are overwritten.
    package init(small pixmap: Pixmap) throws {
        let (width, alpha) = (pixmap.width, !pixmap.isOpaque)
        if alpha { Pixmap.straighten(pixmap.pixels, count: pixmap.count) }
        let stride = 1 + width * (alpha ? 4 : 3)
        let (size, blank) = (stride * pixmap.height, try Pixmap(width: width, height: 1))
        blank.pixels.update(repeating: 0, count: width)
        let room = libdeflate_zlib_compress_bound(nil, size)
        let (memory, deflater) = (malloc(size + 8 + room), libdeflate_alloc_compressor(10))
        defer {
            free(memory)
            libdeflate_free_compressor(deflater)
        }
        guard let rows = memory?.assumingMemoryBound(to: UInt8.self), deflater != nil else {
            throw Failure("there is not enough memory to compress the picture", mend: "use --compression fast")
        }
        for y in 0..<pixmap.height {
            let (line, above) = (rows + y * stride, y == 0 ? blank.pixels : pixmap.row(y - 1))
            func cost(_ type: Int) -> Int {
                line[0] = UInt8(type)
                Kernels.best.filter(line + 1, count: width, row: pixmap.row(y), above: above, type: type, alpha: alpha)
                var sum: UInt32 = 0
                for index in 1..<stride { sum &+= UInt32(min(line[index], 0 &- line[index])) }
                return Int(sum)
            }
            let best = [2, 1, 4, 3, 0].map { (cost: cost($0), type: $0) }.min { $0.cost < $1.cost }
            _ = cost(best?.type ?? 2)
        }
        let packed = UnsafeBufferPointer(
            start: rows + size, count: libdeflate_zlib_compress(deflater, rows, size, rows + size, room))
        withExtendedLifetime(blank) {}
        self.init(width: width, height: pixmap.height, hasAlpha: alpha, chunks: [Self.chunk("IDAT", packed)])
    }
}
