import CardPressPixels
import CardPressSupport

/// Reads and writes JPEG through libjpeg-turbo.
package enum JPEG {
    /// The marker for the start of the image, and the first byte of the next marker.
    static let signature: [UInt8] = [0xFF, 0xD8, 0xFF]
    /// The decoder can make as little as one pixel from each block of 8 × 8.
    static let mostReduction = 8
    /// The JFIF header holds the dots per inch in 16 bits.
    private static let densities = 1...Int(UInt16.max)

    /// The file for `pixmap`, which is opaque or holds four inks. `quality` is from 1 to 100.
    package static func encode(_ pixmap: Pixmap, isCMYK: Bool = false, quality: Int, dpi: Double) throws -> [UInt8] {
        do {
            let density = Int(dpi, within: densities)
            let file = try CodecShims.encodeJPEG(pixmap, isCMYK: isCMYK, quality: quality, dpi: density)
            return PictureMark.adding(toJPEG: file)
        } catch {
            throw error.failure(subject: "the picture")
        }
    }

    static func probe(_ bytes: [UInt8]) throws(ImageProblem) -> ImageFile {
        let header = try CodecShims.readJPEG(bytes, reduction: 1, into: nil)
        return ImageFile(
            format: .jpeg,
            width: header.width,
            height: header.height,
            isOpaque: true,
            orientation: Orientation(exif: header.exif))
    }

    static func decode(_ bytes: [UInt8], reduction: Int, into pixmap: Pixmap) throws(ImageProblem) {
        let header = try CodecShims.readJPEG(bytes, reduction: reduction, into: pixmap)
        let profile = ColorProfile(.icc(header.profile), layout: header.layout)

        switch header.layout {
        case .rgba, .grey:
            profile?.convert(pixmap)
        case .cmyk, .invertedCMYK:
            if let profile {
                profile.convert(pixmap)
                makeOpaque(pixmap)
            } else {
                convertPlainCMYK(pixmap, isInverted: header.layout == .invertedCMYK)
            }
        }
    }

    /// A profile's conversion leaves the black ink in the place of alpha.
    private static func makeOpaque(_ pixmap: Pixmap) {
        let pixels = pixmap.pixels
        for index in 0..<pixmap.count {
            pixels[index] |= .opaqueBlack
        }
    }

    /// With no profile, a channel is the light that its own ink lets through times the light that black does.
    private static func convertPlainCMYK(_ pixmap: Pixmap, isInverted: Bool) {
        let pixels = pixmap.pixels
        for index in 0..<pixmap.count {
            let light = isInverted ? pixels[index] : ~pixels[index]
            let lightThroughBlack = light.alphaChannel
            pixels[index] = light.scaled(by: lightThroughBlack) | .opaqueBlack
        }
    }
}
