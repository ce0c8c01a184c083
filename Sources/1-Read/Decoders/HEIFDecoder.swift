import CardPressCodecs
import CardPressColors
import CardPressPixels
import CardPressSupport

/// Reads the primary picture of HEIC and AVIF files, which share the HEIF container.
enum HEIFDecoder {
    /// A file starts with a box of a size, "ftyp", the major brand, a version, and any number of compatible brands.
    private enum TypeBox {
        static let fieldSize = 4
        static let nameOffset = 4
        static let majorBrandOffset = 8
        /// No real file lists more brands than fit in this.
        static let mostBytes = 256
    }

    /// Where an ICC profile's header names its colour space.
    private static let profileSpaceOffset = 16
    private static let avifBrands = ["avif", "avis"]
    /// The last two say only that it is HEIF.
    private static let heicBrands = ["heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"]

    /// Nil for any other file, such as a video in the same container.
    static func format(of bytes: [UInt8]) -> ImageFile.Format? {
        guard bytes.has("ftyp", at: TypeBox.nameOffset), let size = bytes.number(at: 0, size: TypeBox.fieldSize) else {
            return nil
        }
        let offsets = stride(from: TypeBox.majorBrandOffset, to: min(size, TypeBox.mostBytes), by: TypeBox.fieldSize)
        func lists(_ brand: String) -> Bool {
            offsets.contains { bytes.has(brand, at: $0) }
        }

        if avifBrands.contains(where: lists) { return .avif }
        return heicBrands.contains(where: lists) ? .heic : nil
    }

    /// libheif applies the container's own rotation, mirroring and crop. An EXIF orientation only repeats those.
    static func probe(_ bytes: [UInt8], as format: ImageFile.Format) throws(ImageProblem) -> ImageFile {
        let file = try HEIFFile(bytes, format: format)
        return ImageFile(
            format: format, width: file.width, height: file.height, isOpaque: !file.hasAlpha, orientation: .upright)
    }

    static func decode(_ bytes: [UInt8], as format: ImageFile.Format, into pixmap: Pixmap) throws(ImageProblem) {
        let file = try HEIFFile(bytes, format: format)
        try file.decode(into: pixmap)
        if file.isPremultiplied { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        colorProfile(of: file)?.convert(pixmap)
    }

    /// A profile wins over code points. A file may have both, and then the code points only tell how to undo YCbCr.
    private static func colorProfile(of file: HEIFFile) -> ColorProfile? {
        let profile = file.iccProfile
        if profile.isEmpty { return file.codedSpace.flatMap { ColorProfile(.rgb($0), layout: .rgba) } }
        return ColorProfile(.icc(profile), layout: profile.has("GRAY", at: profileSpaceOffset) ? .grey : .rgba)
    }
}
