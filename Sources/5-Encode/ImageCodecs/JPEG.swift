internal import CCodecShims
import Pixels
import Support

/// Reads and writes JPEG through libjpeg-turbo.
package enum JPEG {
    static func probe(_ bytes: [UInt8]) throws -> ImageFile {
        let report = try read(bytes, reduction: 1, into: nil)
        return ImageFile(
            format: .jpeg, width: Int(report.header.width), height: Int(report.header.height), isOpaque: true,
            orientation: Orientation(exif: report.exif))
    }

    static func decode(_ bytes: [UInt8], reduction: Int, into pixmap: Pixmap) throws {
        let report = try read(bytes, reduction: reduction, into: pixmap)
        guard report.header.is_cmyk else {
            return ColorProfile(report.profile, layout: report.header.is_grey ? .grey : .rgba)?.convert(pixmap) ?? ()
        }
        let (pixels, isInverted) = (pixmap.pixels, report.header.is_inverted)
        let profile = ColorProfile(report.profile, layout: isInverted ? .invertedCMYK : .cmyk)
        profile?.convert(pixmap)
        for index in 0..<pixmap.count {
            let light = isInverted ? pixels[index] : ~pixels[index]
            let part = { (shift: Pixel) -> Pixel in (((light >> shift & 255) * (light >> 24) + 127) / 255) << shift }
            pixels[index] = (profile == nil ? part(0) | part(8) | part(16) : pixels[index]) | 0xFF00_0000
        }
    }

    private static func read(_ bytes: [UInt8], reduction: Int, into pixmap: Pixmap?) throws -> ShimReport {
        try bytes.withUnsafeBufferPointer { file in
            try ShimReport(.jpeg) {
                cp_jpeg_decode(
                    cp_piece(bytes: file.baseAddress, count: file.count), Int32(reduction), pixmap?.bytes,
                    UInt32(pixmap?.width ?? 0), UInt32(pixmap?.height ?? 0), &$0)
            }
        }
    }

    /// `pixmap` is opaque.
    package static func encode(_ pixmap: Pixmap, quality: Int, dpi: Double) throws -> [UInt8] {
        var (file, size) = (UnsafeMutablePointer<UInt8>?.none, 0)
        defer { free(file) }
        _ = try ShimReport(.jpeg) {
            cp_jpeg_encode(
                pixmap.bytes, UInt32(pixmap.width), UInt32(pixmap.height), Int32(clamping: quality),
                Int32(Int(dpi, within: 1...65535)), &file, &size, &$0)
        }
        return Array(UnsafeBufferPointer(start: file, count: size))
    }
}
