import CardPressCodecs
import CardPressColors
import CardPressPixels
import CardPressSupport

/// What an image's header says, and the way to its pixels. Formats are told by content, never by name.
package struct ImageFile: Sendable {
    /// The formats of bitmaps that can be read.
    package enum Format: String, Sendable {
        case png
        case jpeg
        case webp
        case heic
        case avif

        /// As people write it.
        var name: String { self == .webp ? "WebP" : rawValue.uppercased() }
    }

    /// How many bytes of a file that is no image are searched for signs of what it is.
    private static let openingTextSize = 1024
    /// Files that are recognised only so that a message can name them, by the bytes that each has in one place.
    private static let unsupported: [(mark: String, offset: Int, kind: String)] = [
        ("ftyp", 4, "a video"),
        ("GIF8", 0, "a GIF image"),
        ("II*\0", 0, "a TIFF image"),
        ("MM\0*", 0, "a TIFF image"),
        ("BM", 0, "a BMP image"),
        ("8BPS", 0, "a Photoshop file"),
        ("%PDF", 0, "a PDF"),
        ("JXL ", 4, "a JPEG XL image"),
    ]

    package let format: Format
    /// As stored, before `orientation`.
    package let width: Int
    package let height: Int
    /// False when it may have transparency.
    package let isOpaque: Bool
    package let orientation: Orientation

    /// The releases of the libraries that bear on pixels.
    package static var libraryVersions: [String: String] {
        [
            "libpng": CodecShims.libpngVersion,
            "libjpeg-turbo": CodecShims.libjpegVersion,
            "libwebp": WebPDecoder.version,
            "lcms2": ColorTransform.libraryVersion,
        ]
    }

    /// The same for those that are loaded only when a file needs them, as far as they have been.
    package static var loadedLibraryVersions: [String: String] {
        HEIFDecoder.loadedVersion.map { ["libheif": $0] } ?? [:]
    }

    /// Nil unless its decoder is one of those.
    package var loadedLibraryVersion: String? {
        format == .heic || format == .avif ? HEIFDecoder.loadedVersion : nil
    }

    /// Reads the header. Damage further on shows only when the pixels are decoded.
    package static func probe(_ bytes: [UInt8]) throws(ImageProblem) -> ImageFile {
        let file = try readHeader(bytes)
        guard file.width > 0, file.height > 0 else { throw .damaged(file.format, detail: "it has no pixels") }
        guard Double(file.width) * Double(file.height) <= Double(Limit.imagePixels) else {
            throw .tooManyPixels(width: file.width, height: file.height)
        }
        return file
    }

    /// The largest power of two by which `decode` can shrink it.
    package var mostReduction: Int { format == .jpeg ? JPEGDecoder.mostReduction : 1 }

    /// sRGB pixels, as stored: `orientation` is not applied. `bytes` are those that were probed.
    /// It throws an `ImageProblem`, or the `Failure` of a pixmap for which there is no memory.
    package func decode(_ bytes: [UInt8], reduction: Int = 1) throws -> Pixmap {
        let pixmap = try straightPixels(bytes, reduction: reduction, managesColor: true)
        if isOpaque {
            pixmap.isOpaque = true
        } else {
            pixmap.premultiply()
        }
        return pixmap
    }

    /// Whether equal `samples` of the two files look the same. They do unless their colour spaces or their orientations
    /// differ.
    package static func areShownAlike(_ first: [UInt8], _ second: [UInt8]) -> Bool {
        PNGDecoder.colorChunks(in: first) == PNGDecoder.colorChunks(in: second)
            && (try? probe(first))?.orientation == (try? probe(second))?.orientation
    }

    /// RGBA with straight alpha, for comparing. A PNG's samples are as stored, whatever its gamma or profile.
    /// It throws what `decode` does.
    package func samples(_ bytes: [UInt8]) throws -> [UInt8] {
        try straightPixels(bytes, reduction: 1, managesColor: false).copyOfBytes()
    }

    /// The picture as it is shown, upright and in sRGB, with straight alpha.
    package func shownPixels(_ bytes: [UInt8]) throws -> Pixmap {
        try orientation.upright(straightPixels(bytes, reduction: 1, managesColor: true))
    }

    private func straightPixels(_ bytes: [UInt8], reduction: Int, managesColor: Bool) throws -> Pixmap {
        let reducedWidth = (width + reduction - 1) / reduction
        let reducedHeight = (height + reduction - 1) / reduction
        let pixmap = try Pixmap(width: reducedWidth, height: reducedHeight)

        switch format {
        case .png: try PNGDecoder.decode(bytes, into: pixmap, managesColor: managesColor)
        case .jpeg: try JPEGDecoder.decode(bytes, reduction: reduction, into: pixmap)
        case .webp: try WebPDecoder.decode(bytes, into: pixmap)
        case .heic, .avif: try HEIFDecoder(bytes, format: format).decode(into: pixmap)
        }
        return pixmap
    }

    private static func readHeader(_ bytes: [UInt8]) throws(ImageProblem) -> ImageFile {
        if bytes.starts(with: Signature.png) { return try PNGDecoder.probe(bytes) }
        if bytes.starts(with: Signature.jpeg) { return try JPEGDecoder.probe(bytes) }
        if Signature.isWebP(bytes) { return try WebPDecoder.probe(bytes) }
        if let format = HEIFDecoder.format(of: bytes) { return try HEIFDecoder(bytes, format: format).header }
        throw problem(withUnreadable: bytes)
    }

    /// Tells what a file is that has none of the signatures.
    private static func problem(withUnreadable bytes: [UInt8]) -> ImageProblem {
        if bytes.isEmpty { return .empty }

        let openingText = String(decoding: bytes.prefix(openingTextSize), as: UTF8.self).lowercased()
        if openingText.hasPrefix("version https://git-lfs") { return .gitLFSPointer }
        if PNGDecoder.resemblesPNG(bytes) { return .damaged(.png, detail: "its signature is wrong") }
        if let known = unsupported.first(where: { bytes.has($0.mark, at: $0.offset) }) {
            return .unsupported(known.kind)
        }
        if openingText.contains("<html") { return .unsupported("a web page") }
        return openingText.contains("<svg") ? .drawing : .unrecognized
    }

    /// Whether it is a JPEG that looks right to a decoder which knows nothing of EXIF, profiles or inks.
    /// `bytes` are those that were probed.
    package func isPlainJPEG(_ bytes: [UInt8]) -> Bool {
        guard format == .jpeg, orientation == .upright,
            let header = try? CodecShims.readJPEG(bytes, reduction: 1, into: nil)
        else { return false }
        return [.rgba, .grey].contains(header.layout)
            && ColorTransform.needed(from: .icc(header.profile), layout: header.layout) == nil
    }
}
