/// Where a chunk lies in a PNG file. A chunk is its data's length, a type, the data and a CRC (PNG, 5.3).
struct PNGChunk {
    /// The four letters that say what a chunk holds.
    struct Kind: Equatable {
        static let header = Kind("IHDR")
        static let imageData = Kind("IDAT")
        static let end = Kind("IEND")
        static let transparency = Kind("tRNS")
        static let palette = Kind("PLTE")
        static let codePoints = Kind("cICP")
        static let profile = Kind("iCCP")
        static let sRGB = Kind("sRGB")
        static let chromaticities = Kind("cHRM")
        static let gamma = Kind("gAMA")
        /// Not part of PNG: Xcode puts it first in the files that it rewrites for iOS.
        static let apple = Kind("CgBI")
        static let physicalSize = Kind("pHYs")
        static let text = Kind("tEXt")
        static let exif = Kind("eXIf")
        /// Our own. Its capitals say that it is ancillary, private, and to be dropped if the pixels are edited (PNG, 5.4).
        static let note = Kind("caRD")

        /// The letters as a big-endian number.
        let code: Int
    }

    /// The size of the length, of the type and of the CRC.
    static let fieldSize = 4
    /// The bytes before the data.
    static let prefixSize = 2 * fieldSize
    /// Listing stops here, so that a file of empty chunks cannot fill the memory.
    private static let mostChunks = 1 << 20

    let kind: Kind
    /// Offsets in the file.
    let data: Range<Int>

    /// The offset of its first byte.
    var start: Int { data.lowerBound - Self.prefixSize }

    /// The chunks of a file, up to the first that is cut short.
    static func all(in file: [UInt8]) -> [PNGChunk] {
        var chunks: [PNGChunk] = []
        var offset = PNG.signature.count
        while chunks.count < mostChunks,
            let length = file.number(at: offset, size: fieldSize),
            let code = file.number(at: offset + fieldSize, size: fieldSize)
        {
            let dataStart = offset + prefixSize
            offset = dataStart + length + fieldSize
            guard offset <= file.count else { break }
            chunks.append(PNGChunk(kind: Kind(code: code), data: dataStart..<dataStart + length))
        }
        return chunks
    }

    /// Whether its CRC is right.
    func isIntact(in file: [UInt8]) -> Bool {
        let typeAndData = file[(start + Self.fieldSize)..<data.upperBound]
        let crc = typeAndData.withUnsafeBufferPointer { Libdeflate.crc32(of: $0) }
        return crc == file.number(at: data.upperBound, size: Self.fieldSize)
    }

    /// The bytes of a whole chunk.
    static func bytes(_ kind: Kind, data: some Collection<UInt8>) -> [UInt8] {
        var chunk: [UInt8] = []
        chunk.reserveCapacity(prefixSize + data.count + fieldSize)
        chunk.append(bigEndian32: data.count)
        chunk.append(bigEndian32: kind.code)
        chunk += data

        let crc = chunk[fieldSize...].withUnsafeBufferPointer { Libdeflate.crc32(of: $0) }
        chunk.append(bigEndian32: crc)
        return chunk
    }
}

extension PNGChunk.Kind {
    fileprivate init(_ letters: String) {
        code = letters.utf8.reduce(0) { $0 << 8 | Int($1) }
    }
}
