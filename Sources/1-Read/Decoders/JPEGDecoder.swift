import CardPressColors
import CardPressPixels

/// Reads JPEG through libjpeg-turbo.
enum JPEGDecoder {
    /// The decoder can make as little as one pixel from each block of 8 × 8.
    static let mostReduction = 8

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
        let transform = ColorTransform.needed(from: .icc(header.profile), layout: header.layout)

        transform?.convert(pixmap)
        guard header.layout == .cmyk || header.layout == .invertedCMYK else { return }
        guard transform != nil else { return convertPlainCMYK(pixmap, isInverted: header.layout == .invertedCMYK) }

        // A profile's conversion leaves the black ink in the place of alpha.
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
