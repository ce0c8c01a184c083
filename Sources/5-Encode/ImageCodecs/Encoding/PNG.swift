internal import CDeflate
internal import CISAL
import Pixels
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
    /// The slow way to a small file: each band of rows gets the filter that deflates best in a quick trial,
    /// and one thorough deflate goes over all of them.
    /// The pixmap's pixels are overwritten.
    package init(small pixmap: Pixmap) throws {
        let (width, alpha) = (pixmap.width, !pixmap.isOpaque)
        if alpha { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        let stride = 1 + width * (alpha ? 4 : 3)
        let (size, blank) = (stride * pixmap.height, try Pixmap(width: width, height: 1))
        blank.pixels.update(repeating: 0, count: width)
        let room = libdeflate_zlib_compress_bound(nil, size)
        let (memory, quick, thorough) = (
            malloc(size + 8 + room), libdeflate_alloc_compressor(1), libdeflate_alloc_compressor(11)
        )
        defer {
            free(memory)
            libdeflate_free_compressor(quick)
            libdeflate_free_compressor(thorough)
        }
        guard let rows = memory?.assumingMemoryBound(to: UInt8.self), quick != nil, thorough != nil else {
            throw Failure("there is not enough memory to compress the picture", hint: "use --compression fast")
        }
        for top in Swift.stride(from: 0, to: pixmap.height, by: 32) {
            let band = top..<min(pixmap.height, top + 32)
            func filter(_ type: Int) {
                for y in band {
                    rows[y * stride] = UInt8(type)
                    RowFilter.best.filter(
                        rows + y * stride + 1, count: width, row: pixmap.row(y),
                        above: y == 0 ? blank.pixels : pixmap.row(y - 1), type: type, alpha: alpha)
                }
            }
            let sizes = (0...4).map { type in
                filter(type)
                return libdeflate_deflate_compress(quick, rows + top * stride, band.count * stride, rows + size, room)
            }
            filter(sizes.indices.min { sizes[$0] < sizes[$1] } ?? 0)
        }
        let packed = UnsafeBufferPointer(
            start: rows + size, count: libdeflate_zlib_compress(thorough, rows, size, rows + size, room))
        withExtendedLifetime(blank) {}
        self.init(width: width, height: pixmap.height, hasAlpha: alpha, chunks: [Self.chunk("IDAT", packed)])
    }
}
