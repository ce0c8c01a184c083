internal import CWebP
import Pixels
import Support

/// Reads still WebP images through libwebp.
enum WebPDecoder {
    static var version: String {
        [16, 8, 0].map { String(WebPGetDecoderVersion() >> $0 & 255) }.joined(separator: ".")
    }

    static func probe(_ bytes: [UInt8]) throws -> ImageFile {
        var features = WebPBitstreamFeatures()
        guard WebPGetFeatures(bytes, bytes.count, &features) == VP8_STATUS_OK else {
            throw ImageFile.damaged(.webp, "its header cannot be read")
        }
        guard features.has_animation == 0 else { throw Failure("is an animated WebP", hint: "export one frame") }
        return ImageFile(
            format: .webp, width: Int(features.width), height: Int(features.height), isOpaque: features.has_alpha == 0,
            orientation: Orientation(exif: chunk("EXIF", in: bytes)))
    }

    static func decode(_ bytes: [UInt8], into pixmap: Pixmap) throws {
        guard
            WebPDecodeRGBAInto(bytes, bytes.count, pixmap.bytes, pixmap.count * 4, Int32(clamping: pixmap.width * 4))
                != nil
        else {
            throw ImageFile.damaged(.webp, "its pixels cannot be read")
        }
        ColorProfile(chunk("ICCP", in: bytes))?.convert(pixmap)
    }

    private static func chunk(_ name: String, in bytes: [UInt8]) -> [UInt8] {
        var offset = 12
        while let size = bytes.number(at: offset + 4, size: 4, bigEndian: false), offset + 8 + size <= bytes.count {
            if bytes.has(name, at: offset) { return Array(bytes[offset + 8..<offset + 8 + size]) }
            offset += 8 + size + size & 1
        }
        return []
    }
}
