internal import CardPressCWebP
import CardPressCodecs
import CardPressColors
import CardPressPixels

/// Reads still WebP images through libwebp.
enum WebPDecoder {
    /// A WebP file is a RIFF container: "RIFF", a size and "WEBP", then chunks of a name, a size and data.
    private enum RIFF {
        static let firstChunkOffset = 12
        /// The length of a name, and of a size.
        static let fieldSize = 4
    }

    static var version: String {
        // The number has a byte for each part.
        let number = WebPGetDecoderVersion()
        return "\((number >> 16) & 0xFF).\((number >> 8) & 0xFF).\(number & 0xFF)"
    }

    static func probe(_ bytes: [UInt8]) throws(ImageProblem) -> ImageFile {
        var features = WebPBitstreamFeatures()
        guard WebPGetFeatures(bytes, bytes.count, &features) == VP8_STATUS_OK else {
            throw .damaged(.webp, detail: "its header cannot be read")
        }
        guard features.has_animation == 0 else { throw .animatedWebP }
        return ImageFile(
            format: .webp,
            width: Int(features.width),
            height: Int(features.height),
            isOpaque: features.has_alpha == 0,
            orientation: Orientation(exif: data(of: "EXIF", in: bytes)))
    }

    static func decode(_ bytes: [UInt8], into pixmap: Pixmap) throws(ImageProblem) {
        let rowSize = Int32(clamping: pixmap.width * Pixmap.bytesPerPixel)
        guard WebPDecodeRGBAInto(bytes, bytes.count, pixmap.bytes, pixmap.byteCount, rowSize) != nil else {
            throw .damaged(.webp, detail: "its pixels cannot be read")
        }
        ColorTransform.needed(from: .icc(data(of: "ICCP", in: bytes)), layout: .rgba)?.convert(pixmap)
    }

    /// The data of the first chunk of a type that libwebp's decoder does not report, or nothing.
    private static func data(of type: String, in bytes: [UInt8]) -> [UInt8] {
        var offset = RIFF.firstChunkOffset
        while let size = bytes.number(at: offset + RIFF.fieldSize, size: RIFF.fieldSize, order: .littleEndian) {
            let start = offset + 2 * RIFF.fieldSize
            let end = start + size
            guard end <= bytes.count else { break }
            if bytes.has(type, at: offset) { return Array(bytes[start..<end]) }

            // Data of an odd size is followed by a byte of padding.
            offset = end + size % 2
        }
        return []
    }
}
