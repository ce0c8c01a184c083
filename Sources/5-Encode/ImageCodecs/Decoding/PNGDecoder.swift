internal import CCodecShims
internal import CDeflate
import Pixels
import Support

/// Reads PNG through libpng.
enum PNGDecoder {
    private struct Chunk {
        let type: Int
        let data: Range<Int>

        func isNamed(_ name: String) -> Bool { type == name.utf8.reduce(0) { $0 << 8 | Int($1) } }
    }

    private static func chunks(of bytes: [UInt8]) -> [Chunk] {
        var (chunks, offset) = ([Chunk](), 8)
        while let length = bytes.number(at: offset, size: 4), offset + length + 12 <= bytes.count,
            chunks.count < 1 << 20
        {
            chunks.append(
                Chunk(type: bytes.number(at: offset + 4, size: 4) ?? 0, data: offset + 8..<offset + 8 + length))
            offset += length + 12
        }
        return chunks
    }

    static func probe(_ bytes: [UInt8]) throws -> ImageFile {
        let chunks = chunks(of: bytes)
        guard let header = chunks.first, header.isNamed("IHDR"), header.data.count == 13 else {
            throw ImageFile.damaged(.png, "it has no header")
        }
        var file = ImageFile(
            format: .png, width: bytes.number(at: 16, size: 4) ?? 0, height: bytes.number(at: 20, size: 4) ?? 0,
            isOpaque: bytes[25] & 4 == 0 && !chunks.contains { $0.isNamed("tRNS") })
        if let exif = chunks.first(where: { $0.isNamed("eXIf") }) {
            file.orientation = Orientation(exif: Array(bytes[exif.data]))
        }
        return file
    }

    static func decode(_ bytes: [UInt8], into pixmap: Pixmap, managesColor: Bool) throws {
        func read(_ pieces: [cp_piece], isVerified: Bool) throws -> ShimReport {
            try ShimReport(.png) {
                cp_png_decode(
                    pieces, pieces.count, isVerified, managesColor, pixmap.bytes, UInt32(pixmap.width),
                    UInt32(pixmap.height), &$0)
            }
        }
        let report =
            try withInflatedAhead(bytes, width: pixmap.width, height: pixmap.height) { try? read($0, isVerified: true) }
            ?? bytes.withUnsafeBufferPointer {
                try read([cp_piece(bytes: $0.baseAddress, count: $0.count)], isVerified: false)
            }
        ColorProfile(report.profile, layout: bytes[25] & 2 == 0 ? .grey : .rgba)?.convert(pixmap)
    }

    /// zlib's inflate is most of libpng's time, and libdeflate's is three times as fast. So libpng is
    /// given the same file with its data already inflated, in stored blocks. For anything odd or
    /// very large the answer is nil, and libpng reads the file as it is.
    private static func withInflatedAhead(
        _ bytes: [UInt8], width: Int, height: Int, _ body: ([cp_piece]) -> ShimReport?
    ) -> ShimReport? {
        let chunks = chunks(of: bytes)
        let channels = [0: 1, 2: 3, 3: 1, 4: 2, 6: 4][bytes[25]] ?? 0
        let size = ((width * channels * Int(bytes[24]) + 7) / 8 + 1) * height
        let parts = chunks.drop { !$0.isNamed("IDAT") }.prefix { $0.isNamed("IDAT") }
        guard bytes[28] == 0, size <= 96 << 20, let first = parts.first, let last = parts.last else { return nil }
        return bytes.withUnsafeBufferPointer { file -> ShimReport? in
            guard let start = file.baseAddress, let inflater = libdeflate_alloc_decompressor() else { return nil }
            defer { libdeflate_free_decompressor(inflater) }
            let areIntact = chunks.allSatisfy {
                PNG.crc(start + $0.data.lowerBound - 4, count: $0.data.count + 4)
                    == bytes.number(at: $0.data.upperBound, size: 4)
            }
            guard areIntact, let memory = malloc(size + bytes.count) else { return nil }
            defer { free(memory) }
            let (rows, packed) = (memory.assumingMemoryBound(to: UInt8.self), memory + size)
            var packedSize = 0
            for part in parts {
                (packed + packedSize).copyMemory(from: start + part.data.lowerBound, byteCount: part.data.count)
                packedSize += part.data.count
            }
            guard libdeflate_zlib_decompress(inflater, packed, packedSize, rows, size, nil) == LIBDEFLATE_SUCCESS else {
                return nil
            }

            let blocks = stride(from: 0, to: size, by: 65535).map { $0..<min(size, $0 + 65535) }
            var frames = PNG.bigEndian(2 + 5 * blocks.count + size + 4) + "IDAT".utf8 + [0x78, 1]
            for block in blocks {
                let (low, high) = (UInt8(block.count & 255), UInt8(block.count >> 8))
                frames += [block.upperBound == size ? 1 : 0, low, high, ~low, ~high]
            }
            frames += PNG.bigEndian(Int(libdeflate_adler32(1, rows, size)))
            return frames.withUnsafeBufferPointer { frames in
                let frame = { (offset: Int, count: Int) in
                    cp_piece(bytes: frames.baseAddress?.advanced(by: offset), count: count)
                }
                var pieces = [cp_piece(bytes: start, count: first.data.lowerBound - 8), frame(0, 10)]
                for (index, block) in blocks.enumerated() {
                    pieces += [frame(10 + 5 * index, 5), cp_piece(bytes: rows + block.lowerBound, count: block.count)]
                }
                pieces += [
                    frame(frames.count - 4, 4),
                    cp_piece(bytes: start + last.data.upperBound, count: file.count - last.data.upperBound),
                ]
                return body(pieces)
            }
        }
    }
}
