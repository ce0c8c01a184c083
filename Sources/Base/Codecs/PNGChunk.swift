/// Where a chunk lies in a PNG file. A chunk is its data's length, a type, the data and a CRC (PNG, 5.3).
package struct PNGChunk {
    /// The four letters that say what a chunk holds.
    package struct Kind: Equatable, Sendable {
        package static let header: Kind = Kind("IHDR")
        package static let imageData: Kind = Kind("IDAT")
        package static let end: Kind = Kind("IEND")
        package static let transparency: Kind = Kind("tRNS")
        package static let palette: Kind = Kind("PLTE")
        package static let codePoints: Kind = Kind("cICP")
        package static let profile: Kind = Kind("iCCP")
        package static let sRGB: Kind = Kind("sRGB")
        package static let chromaticities: Kind = Kind("cHRM")
        package static let gamma: Kind = Kind("gAMA")
        /// Not part of PNG: Xcode puts it first in the files that it rewrites for iOS.
        package static let apple: Kind = Kind("CgBI")
        package static let physicalSize: Kind = Kind("pHYs")
        package static let text: Kind = Kind("tEXt")
        package static let exif: Kind = Kind("eXIf")
        /// Our own. Its capitals say that it is ancillary, private, and to be dropped if the pixels are edited (PNG, 5.4).
        package static let note: Kind = Kind("caRD")

        /// The letters as a big-endian number.
        package let code: Int
    }

    /// The size of the length, of the type and of the CRC.
    package static let fieldSize: Int = 4
    /// The bytes before the data.
    package static let prefixSize: Int = 2 * fieldSize
    /// Listing stops here, so that a file of empty chunks cannot fill the memory.
    private static let mostChunks = 1 << 20

    package let kind: Kind
    /// Offsets in the file.
    package let data: Range<Int>

    /// The offset of its first byte.
    package var start: Int { data.lowerBound - Self.prefixSize }

    /// The chunks of a file, up to the first that is cut short.
    package static func all(in file: [UInt8]) -> [PNGChunk] {
        var chunks: [PNGChunk] = []
        var offset = Signature.png.count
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
    package func isIntact(in file: [UInt8]) -> Bool {
        let typeAndData = file[(start + Self.fieldSize)..<data.upperBound]
        let crc = typeAndData.withUnsafeBufferPointer { Libdeflate.crc32(of: $0) }
        return crc == file.number(at: data.upperBound, size: Self.fieldSize)
    }

    /// The bytes of a whole chunk.
    package static func bytes(_ kind: Kind, data: some Collection<UInt8>) -> [UInt8] {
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
