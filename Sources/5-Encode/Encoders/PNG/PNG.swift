import CardPressCodecs
import CardPressSupport

/// A compressed picture: the rows of a PNG file, which a PDF can hold as they are.
///
/// Comments in this folder cite sections of the PNG specification's second edition.
package struct PNG: Sendable {
    /// The rendering intent in the sRGB chunk (PNG, 11.3.3.5).
    private static let perceptualIntent: UInt8 = 0
    /// The unit in the pHYs chunk (PNG, 11.3.5.3).
    private static let metreUnit: UInt8 = 1
    private static let metresPerInch = 0.0254

    package let width: Int
    package let height: Int
    package let hasAlpha: Bool
    /// Whole IDAT chunks.
    let chunks: [[UInt8]]

    /// The file, in pieces that are shared with other cards and so not joined.
    package func pieces(dpi: Double) -> [[UInt8]] {
        let header = PNGHeader(width: width, height: height, hasAlpha: hasAlpha)
        let opening = [
            Signature.png,
            PNGChunk.bytes(.header, data: header.data),
            PictureMark.png,
            PNGChunk.bytes(.sRGB, data: [Self.perceptualIntent]),
            PNGChunk.bytes(.physicalSize, data: Self.physicalSize(dpi: dpi)),
        ]
        return opening + chunks + [PNGChunk.bytes(.end, data: [])]
    }

    /// The data of the chunks, in pieces.
    var zlibStream: [[UInt8]] {
        chunks.map { Array($0.dropFirst(PNGChunk.prefixSize).dropLast(PNGChunk.fieldSize)) }
    }

    /// The pixels in a metre across and down, and the unit.
    private static func physicalSize(dpi: Double) -> [UInt8] {
        let pixelsPerMetre = Int(dpi / metresPerInch, within: 1...Int(Int32.max))
        var data: [UInt8] = []
        data.append(bigEndian32: pixelsPerMetre)
        data.append(bigEndian32: pixelsPerMetre)
        data.append(metreUnit)
        return data
    }
}
