internal import CardPressCZlib
import CardPressCodecs
import CardPressPixels

/// Some rows as an IDAT chunk that refers to nothing outside itself, and so fits any picture with the same rows.
package struct EncodedStrip: Sendable {
    let chunk: [UInt8]
    /// The Adler-32 checksum of the filtered rows, and their size in bytes.
    let checksum: UInt32
    let filteredSize: Int
    package let isOpaque: Bool

    package var byteCount: Int { chunk.count }
}

extension PNG {
    private static let stripHeight = 64

    /// Encodes a whole picture. `paint` fills one row with premultiplied pixels.
    package init(width: Int, height: Int, hasAlpha: Bool, paint: (_ y: Int, PixelPointer) -> Void) {
        let encoder = StripEncoder()
        let strips = stride(from: 0, to: height, by: Self.stripHeight).map { top in
            encoder.encode(width: width, height: min(Self.stripHeight, height - top), alpha: hasAlpha) { y, pixels in
                paint(top + y, pixels)
            }
        }
        self.init(width: width, height: height, hasAlpha: hasAlpha, strips: strips)
    }

    /// Joins strips, given from the top down, by putting the two ends of a zlib stream round them.
    package init(width: Int, height: Int, hasAlpha: Bool, strips: [EncodedStrip]) {
        let checksum = strips.reduce(adler32(0, nil, 0)) { adler32_combine($0, uLong($1.checksum), $1.filteredSize) }
        var ending = Deflate.emptyFinalBlock
        ending.append(bigEndian32: Int(checksum))

        let first = PNGChunk.bytes(.imageData, data: Zlib.header)
        let last = PNGChunk.bytes(.imageData, data: ending)
        self.init(width: width, height: height, hasAlpha: hasAlpha, chunks: [first] + strips.map(\.chunk) + [last])
    }
}
