internal import CCodecShims
import Pixels
import Support

/// What an image's header says, and the way to its pixels. Formats are told by content, never by name.
package struct ImageFile: Sendable {
    package enum Format: String, Sendable {
        case png, jpeg, webp
    }

    package let format: Format
    /// As stored, before `orientation`.
    package let width: Int
    package let height: Int
    package let isOpaque: Bool
    package var orientation: Orientation = Orientation()

    /// A failure's cause completes a sentence that starts with the file's name.
    package static func probe(_ bytes: [UInt8]) throws -> ImageFile {
        let file: ImageFile
        if bytes.starts(with: PNG.signature) {
            file = try PNGDecoder.probe(bytes)
        } else if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
            file = try JPEG.probe(bytes)
        } else if bytes.has("RIFF", at: 0), bytes.has("WEBP", at: 8) {
            file = try WebPDecoder.probe(bytes)
        } else {
            throw refusal(of: bytes)
        }
        guard file.width > 0, file.height > 0 else { throw damaged(file.format, "it has no pixels") }
        guard Double(file.width) * Double(file.height) <= Double(Limit.imagePixels) else {
            throw Failure("is \(file.width) × \(file.height), over the limit of 250 megapixels", hint: "scale it down")
        }
        return file
    }

    /// The largest power of two by which `decode` can shrink it.
    package var mostReduction: Int { format == .jpeg ? 8 : 1 }

    /// sRGB pixels, as stored: `orientation` is not applied.
    package func decode(_ bytes: [UInt8], reduction: Int = 1) throws -> Pixmap {
        let pixmap = try straightPixels(bytes, reduction: reduction, managesColor: true)
        if isOpaque { pixmap.isOpaque = true } else { pixmap.premultiply() }
        return pixmap
    }

    /// RGBA with straight alpha, for comparing. A PNG's samples are as stored, whatever its gamma or profile.
    package func samples(_ bytes: [UInt8]) throws -> [UInt8] {
        let pixmap = try straightPixels(bytes, reduction: 1, managesColor: false)
        return withExtendedLifetime(pixmap) { Array(UnsafeBufferPointer(start: pixmap.bytes, count: pixmap.count * 4)) }
    }

    private func straightPixels(_ bytes: [UInt8], reduction: Int, managesColor: Bool) throws -> Pixmap {
        let pixmap = try Pixmap(
            width: (width + reduction - 1) / reduction, height: (height + reduction - 1) / reduction)
        switch format {
        case .png: try PNGDecoder.decode(bytes, into: pixmap, managesColor: managesColor)
        case .jpeg: try JPEG.decode(bytes, reduction: reduction, into: pixmap)
        case .webp: try WebPDecoder.decode(bytes, into: pixmap)
        }
        return pixmap
    }

    /// The releases of the libraries that bear on pixels.
    package static var libraryVersions: [String: String] {
        let jpeg = Int(cp_jpeg_version())
        return [
            "libpng": String(cString: cp_png_version()), "libwebp": WebPDecoder.version, "lcms2": ColorProfile.version,
            "libjpeg-turbo": "\(jpeg / 1_000_000).\(jpeg / 1000 % 1000).\(jpeg % 1000)",
        ]
    }

    static func damaged(_ format: Format, _ detail: String) -> Failure {
        if detail.contains("memory") { return Failure("is too large for the memory there is", hint: "scale it down") }
        return Failure(
            "is a damaged \(format == .webp ? "WebP" : format.rawValue.uppercased()) file (\(detail))",
            hint: "export or copy it again")
    }

    private static func refusal(of bytes: [UInt8]) -> Failure {
        let head = String(decoding: bytes.prefix(1024), as: UTF8.self).lowercased()
        if bytes.isEmpty { return Failure("is an empty file", hint: "export or copy it again") }
        if head.hasPrefix("version https://git-lfs") {
            return Failure("is a Git LFS pointer, not the image", hint: "run git lfs pull")
        }
        if bytes.has("IHDR", at: 12) || bytes.has("PNG", at: 1) { return damaged(.png, "its signature is wrong") }
        let marks: [(String, String, Int)] = [
            ("an AVIF image", "ftypavi", 4), ("a HEIC image", "ftyphe", 4), ("a HEIC image", "ftypmif", 4),
            ("a video", "ftyp", 4), ("a GIF image", "GIF8", 0), ("a TIFF image", "II*\0", 0),
            ("a TIFF image", "MM\0*", 0),
            ("a BMP image", "BM", 0), ("a Photoshop file", "8BPS", 0), ("a PDF", "%PDF", 0),
            ("a JPEG XL image", "JXL ", 4),
        ]
        let kind =
            marks.first { bytes.has($0.1, at: $0.2) }?.0
            ?? (head.contains("<html") ? "a web page" : head.contains("<svg") ? "an SVG drawing" : nil)
        return Failure(
            kind.map { "is \($0), which cardpress does not read" } ?? "is not a PNG, JPEG or WebP image",
            hint: "convert it to PNG, JPEG or WebP")
    }
}

extension [UInt8] {
    func has(_ mark: String, at offset: Int) -> Bool { dropFirst(offset).starts(with: mark.utf8) }

    /// An unsigned number of `size` bytes, or nil past the end.
    func number(at offset: Int, size: Int, bigEndian: Bool = true) -> Int? {
        guard offset >= 0, offset + size <= count else { return nil }
        return (0..<size).reduce(0) { $0 << 8 | Int(self[offset + (bigEndian ? $1 : size - 1 - $1)]) }
    }
}

/// What a C shim says besides its pixels.
struct ShimReport {
    let header: cp_report
    let profile: [UInt8]
    let exif: [UInt8]

    init(_ format: ImageFile.Format, _ call: (inout cp_report) -> Bool) throws {
        var report = cp_report()
        let isDone = call(&report)
        defer {
            free(report.profile)
            free(report.exif)
        }
        guard isDone else {
            throw ImageFile.damaged(
                format, withUnsafeBytes(of: report.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) })
        }
        header = report
        profile = Array(UnsafeBufferPointer(start: report.profile, count: report.profile_size))
        exif = Array(UnsafeBufferPointer(start: report.exif, count: report.exif_size))
    }
}
