internal import CardPressCCodecShims
import CardPressColors
import CardPressPixels
import CardPressSupport

/// libpng and libjpeg-turbo, through the C shims that catch their errors.
enum CodecShims {
    /// What a JPEG file says besides its pixels.
    struct JPEGHeader {
        let width: Int
        let height: Int
        let layout: ColorTransform.Layout
        /// The ICC profile and the EXIF block are empty if the file has none.
        let profile: [UInt8]
        let exif: [UInt8]
    }

    static var libpngVersion: String { String(cString: cp_png_version()) }

    static var libjpegVersion: String {
        // The number has three decimal digits for each part.
        let number = Int(cp_jpeg_version())
        return "\(number / 1_000_000).\(number / 1000 % 1000).\(number % 1000)"
    }

    /// Decodes the file that `pieces` make up, with straight alpha. With `isVerified`, checksums are not checked.
    /// It returns the file's ICC profile. If that is empty, it has corrected `gamma`.
    static func decodePNG(
        _ pieces: [UnsafeBufferPointer<UInt8>], isVerified: Bool, gamma: Double?, into pixmap: Pixmap
    ) throws(ImageProblem) -> [UInt8] {
        var report = cp_report()
        defer { report.freeBuffers() }
        let isDone = cp_png_decode(
            pieces.map { cp_piece($0) }, pieces.count, isVerified, gamma ?? 0,
            pixmap.bytes, UInt32(pixmap.width), UInt32(pixmap.height), &report)
        guard isDone else { throw report.problem(in: .png) }
        return report.profileBytes
    }

    /// Decodes to RGBA or CMYK, `reduction` times smaller. Without a pixmap it reads only the header.
    static func readJPEG(_ bytes: [UInt8], reduction: Int, into pixmap: Pixmap?) throws(ImageProblem) -> JPEGHeader {
        var report = cp_report()
        defer { report.freeBuffers() }
        let isDone = bytes.withUnsafeBufferPointer { file in
            cp_jpeg_decode(
                cp_piece(file), Int32(reduction),
                pixmap?.bytes, UInt32(pixmap?.width ?? 0), UInt32(pixmap?.height ?? 0), &report)
        }
        guard isDone else { throw report.problem(in: .jpeg) }
        return JPEGHeader(
            width: Int(report.width),
            height: Int(report.height),
            layout: report.layout,
            profile: report.profileBytes,
            exif: report.exifBytes)
    }
}

extension cp_piece {
    fileprivate init(_ buffer: UnsafeBufferPointer<UInt8>) {
        self.init(bytes: buffer.baseAddress, count: buffer.count)
    }
}

extension cp_report {
    fileprivate var profileBytes: [UInt8] { Array(UnsafeBufferPointer(start: profile, count: profile_size)) }
    fileprivate var exifBytes: [UInt8] { Array(UnsafeBufferPointer(start: exif, count: exif_size)) }

    fileprivate var layout: ColorTransform.Layout {
        if is_cmyk { return is_inverted ? .invertedCMYK : .cmyk }
        return is_grey ? .grey : .rgba
    }

    /// Why the call failed.
    fileprivate func problem(in format: ImageFile.Format) -> ImageProblem {
        let detail = withUnsafeBytes(of: message) { text in
            String(decoding: text.prefix { $0 != 0 }, as: UTF8.self)
        }
        return switch cause {
        case CP_OUT_OF_MEMORY: .outOfMemory
        case CP_TOO_MANY_SCANS: .tooManyScans(limit: Int(CP_MOST_SCANS))
        case CP_UNSUPPORTED: .unsupportedVariant(format, detail: detail)
        default: .damaged(format, detail: detail)
        }
    }

    fileprivate func freeBuffers() {
        free(profile)
        free(exif)
    }
}
