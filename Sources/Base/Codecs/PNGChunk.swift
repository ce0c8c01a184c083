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
    package static func bytes(_ kind: Kind, data: [UInt8]) -> [UInt8] {
        data.withUnsafeBufferPointer { bytes(kind, data: $0) }
    }

    package static func bytes(_ kind: Kind, data: UnsafeBufferPointer<UInt8>) -> [UInt8] {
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

/// The fields of the IHDR chunk (PNG, 11.2.2).
package struct PNGHeader {
    /// Which channels a pixel has (PNG, 6.1). A damaged file can hold any value.
    package struct ColorType: Equatable {
        static let grey = ColorType(code: 0)
        static let rgb = ColorType(code: 2)
        static let indexed = ColorType(code: 3)
        static let greyAlpha = ColorType(code: 4)
        static let rgba = ColorType(code: 6)

        private static let colorFlag: UInt8 = 2
        private static let alphaFlag: UInt8 = 4

        let code: UInt8

        package var hasColor: Bool { code & Self.colorFlag != 0 }
        package var hasAlpha: Bool { code & Self.alphaFlag != 0 }

        /// Zero for a type that does not exist.
        var channelCount: Int {
            switch self {
            case .grey, .indexed: 1
            case .greyAlpha: 2
            case .rgb: 3
            case .rgba: 4
            default: 0
            }
        }
    }

    /// Where the fields lie in the chunk's data.
    private enum Offset {
        static let width = 0
        static let height = 4
        static let bitDepth = 8
        static let colorType = 9
        static let interlaceMethod = 12
    }

    package static let size: Int = 13
    /// The only methods of compressing and filtering that PNG has, and the method that does not interlace.
    private static let deflateMethod: UInt8 = 0
    private static let adaptiveFilterMethod: UInt8 = 0
    private static let noInterlaceMethod: UInt8 = 0

    package let width: Int
    package let height: Int
    package let colorType: ColorType
    /// The bits of one channel.
    private var bitDepth: UInt8 = 8
    private var interlaceMethod = PNGHeader.noInterlaceMethod

    /// The header of a file that cardpress writes.
    package init(width: Int, height: Int, hasAlpha: Bool) {
        self.width = width
        self.height = height
        colorType = hasAlpha ? .rgba : .rgb
    }

    /// Nil unless the first of a file's `chunks` is a header.
    package init?(of file: [UInt8], chunks: [PNGChunk]) {
        guard let chunk = chunks.first, chunk.kind == .header, chunk.data.count == Self.size else { return nil }
        let start = chunk.data.lowerBound
        width = file.number(at: start + Offset.width, size: 4) ?? 0
        height = file.number(at: start + Offset.height, size: 4) ?? 0
        bitDepth = file[start + Offset.bitDepth]
        colorType = ColorType(code: file[start + Offset.colorType])
        interlaceMethod = file[start + Offset.interlaceMethod]
    }

    package var isInterlaced: Bool { interlaceMethod != Self.noInterlaceMethod }

    /// The bytes of a filtered row: one for its filter, and its samples up to a whole byte (PNG, 7.2 and 7.3).
    package var filteredRowSize: Int {
        let bits = width * colorType.channelCount * Int(bitDepth)
        return 1 + (bits + 7) / 8
    }

    /// The chunk's data.
    package var data: [UInt8] {
        var data: [UInt8] = []
        data.reserveCapacity(Self.size)
        data.append(bigEndian32: width)
        data.append(bigEndian32: height)
        data += [bitDepth, colorType.code, Self.deflateMethod, Self.adaptiveFilterMethod, interlaceMethod]
        return data
    }
}
