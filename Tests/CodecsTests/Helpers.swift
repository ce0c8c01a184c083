import CardPressCDeflate
import CardPressDecoders
import CardPressEncoders
import CardPressPixels
import CardPressTestSupport
import Testing

typealias RGBA = SIMD4<UInt8>

extension Pixel {
    init(_ channels: RGBA) {
        self = unsafeBitCast(channels, to: Pixel.self)
    }

    var channels: RGBA { unsafeBitCast(self, to: RGBA.self) }
}

extension Pixmap {
    /// A pixmap whose premultiplied pixels are given by column and row.
    static func painted(width: Int, height: Int, by color: (Int, Int) -> RGBA) throws -> Pixmap {
        let pixmap = try Pixmap(width: width, height: height)
        for y in 0..<height {
            for x in 0..<width {
                pixmap.row(y)[x] = Pixel(color(x, y))
            }
        }
        pixmap.isOpaque = Pixmap.areOpaque(pixmap.pixels, count: pixmap.count)
        return pixmap
    }

    /// Opaque, and different in every pixel.
    static func noise(width: Int, height: Int) throws -> Pixmap {
        var random = Seeded(state: 1)
        return try painted(width: width, height: height) { _, _ in
            RGBA.random(in: 0...255, using: &random) | [0, 0, 0, 255]
        }
    }

    static func decoded(from file: [UInt8]) throws -> Pixmap {
        try ImageFile.probe(file).decode(file)
    }

    var allBytes: [UInt8] {
        withExtendedLifetime(self) { Array(UnsafeBufferPointer(start: bytes, count: count * 4)) }
    }

    func color(x: Int, y: Int) -> RGBA {
        withExtendedLifetime(self) { row(y)[x].channels }
    }

    /// Encodes the pixmap in strips of `stripHeight` rows.
    func png(stripHeight: Int = 16, effort: StripEncoder.Effort = .quick, vectors: Vectors = .best) throws -> PNG {
        let encoder = StripEncoder(vectors: vectors)
        let channels: StripEncoder.Channels = isOpaque ? .opaque : .premultiplied
        let strips = stride(from: 0, to: height, by: stripHeight).map { top in
            let rows = min(stripHeight, height - top)
            return encoder.encode(width: width, height: rows, channels: channels, effort: effort) { y, out in
                out.update(from: row(top + y), count: width)
            }
        }
        return PNG(width: width, height: height, hasAlpha: !isOpaque, strips: strips)
    }
}

extension PNG {
    var file: [UInt8] { Array(pieces(dpi: 300).joined()) }
}

/// The largest difference in any channel.
func distance(_ first: RGBA, _ second: RGBA) -> UInt8 {
    (pointwiseMax(first, second) &- pointwiseMin(first, second)).max()
}

func bigEndian(_ number: Int) -> [UInt8] {
    withUnsafeBytes(of: UInt32(number).bigEndian, Array.init)
}

/// A PNG chunk, read and written here without the module's help.
struct Chunk {
    static let signature: [UInt8] = [137, 80, 78, 71, 13, 10, 26, 10]

    let type: String
    let data: [UInt8]

    var bytes: [UInt8] {
        let checked = Array(type.utf8) + data
        return bigEndian(data.count) + checked + bigEndian(Int(libdeflate_crc32(0, checked, checked.count)))
    }

    /// The chunks of a file, whose signature and CRCs must be right.
    static func all(in file: [UInt8]) throws -> [Chunk] {
        try #require(file.starts(with: signature))
        var chunks: [Chunk] = []
        var rest = file.dropFirst(signature.count)
        while !rest.isEmpty {
            let length = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
            let type = String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self)
            let chunk = Chunk(type: type, data: Array(rest.dropFirst(8).prefix(length)))
            try #require(rest.starts(with: chunk.bytes))
            chunks.append(chunk)
            rest = rest.dropFirst(length + 12)
        }
        return chunks
    }

    /// A whole file. `rows` are filtered, and `extras` come before them.
    static func file(
        width: Int, height: Int, depth: UInt8 = 8, colorType: UInt8, isInterlaced: Bool = false,
        extras: [Chunk] = [], rows: [UInt8]
    ) -> [UInt8] {
        let fields: [UInt8] = [depth, colorType, 0, 0, isInterlaced ? 1 : 0]
        var chunks = [Chunk(type: "IHDR", data: bigEndian(width) + bigEndian(height) + fields)]
        chunks += extras
        chunks.append(Chunk(type: "IDAT", data: zlibStream(of: rows)))
        chunks.append(Chunk(type: "IEND", data: []))
        return signature + chunks.flatMap(\.bytes)
    }
}

func zlibStream(of bytes: [UInt8]) -> [UInt8] {
    let compressor = libdeflate_alloc_compressor(6)
    defer { libdeflate_free_compressor(compressor) }
    let room = libdeflate_zlib_compress_bound(compressor, bytes.count)
    var stream = [UInt8](repeating: 0, count: room)
    let size = libdeflate_zlib_compress(compressor, bytes, bytes.count, &stream, room)
    return Array(stream.prefix(size))
}

/// The bytes of a zlib stream. Nil unless there are `count` of them and their checksum is right.
func inflate(zlibStream stream: [UInt8], count: Int) -> [UInt8]? {
    let decompressor = libdeflate_alloc_decompressor()
    defer { libdeflate_free_decompressor(decompressor) }
    var bytes = [UInt8](repeating: 0, count: count)
    let result = libdeflate_zlib_decompress(decompressor, stream, stream.count, &bytes, count, nil)
    return result == LIBDEFLATE_SUCCESS ? bytes : nil
}

/// The bytes of deflate blocks that are not final and end on a whole byte. Nil unless there are `count` of them.
func inflate(blocks: [UInt8], count: Int) -> [UInt8]? {
    let decompressor = libdeflate_alloc_decompressor()
    defer { libdeflate_free_decompressor(decompressor) }
    let emptyFinalBlock: [UInt8] = [3, 0]
    let stream = blocks + emptyFinalBlock
    var bytes = [UInt8](repeating: 0, count: count)
    let result = libdeflate_deflate_decompress(decompressor, stream, stream.count, &bytes, count, nil)
    return result == LIBDEFLATE_SUCCESS ? bytes : nil
}

extension Trait where Self == ConditionTrait {
    /// Without those vectors, a test of their twins would compare the Swift code with itself.
    static func needs(_ vectors: Vectors) -> Self {
        .enabled(if: Vectors.available.contains(vectors), "this processor has no \(vectors)")
    }
}
