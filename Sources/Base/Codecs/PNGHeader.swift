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
