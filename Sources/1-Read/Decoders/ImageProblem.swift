import CardPressSupport

/// What is wrong with an image. Whoever knows what to call the image turns it into a `Failure`.
package enum ImageProblem: Error, Sendable, Equatable {
    case empty
    /// The text that Git leaves in the place of a large file that it has not fetched.
    case gitLFSPointer
    /// A kind of file that is often given as an image, in a phrase such as "a GIF image".
    case unsupported(String)
    case unrecognized
    /// An SVG file where only a bitmap will do.
    case drawing
    /// The failure says which library, in a sentence about "it".
    case missingLibrary(Failure)
    /// The file may be damaged, or only newer than the library. `detail` is in the library's words.
    case refusedByOldLibheif(version: String, detail: String)
    case animatedWebP
    /// What Xcode makes of a PNG file when it builds an app for iOS.
    case applePNG
    /// A sound file of a kind that its library does not read. `detail` is in the library's words.
    case unsupportedVariant(ImageFile.Format, detail: String)
    case tooManyScans(limit: Int)
    case tooManyPixels(width: Int, height: Int)
    case outOfMemory
    /// `detail` is only for people to read, and may be in a library's words.
    case damaged(ImageFile.Format, detail: String)
    /// The file was written between the reading of its header and that of its pixels.
    case changedWhileRead

    /// The problem as a sentence about `subject`, which is a phrase like "the image a.png".
    package func failure(subject: String) -> Failure {
        Failure(code, "\(subject) \(predicate)", hint: hint)
    }

    private var code: DiagnosticCode {
        switch self {
        case .missingLibrary: .missingLibrary
        case .tooManyPixels, .tooManyScans, .outOfMemory: .limitExceeded
        default: .invalidImage
        }
    }

    /// The sentence without its subject.
    private var predicate: String {
        switch self {
        case .empty: "is an empty file"
        case .gitLFSPointer: "is a Git LFS pointer, not the image"
        case .unsupported(let kind): "is \(kind), which cardpress does not read"
        case .unrecognized: "is not a PNG, JPEG, WebP, HEIC, AVIF or SVG image"
        case .drawing: "is an SVG drawing, which has no pixels of its own"
        case .missingLibrary(let failure): "cannot be read: \(failure.cause)"
        case .refusedByOldLibheif(let version, let detail):
            "is a HEIC file that is damaged, or too new for libheif \(version) (\(detail))"
        case .animatedWebP: "is an animated WebP"
        case .applePNG: "is in Apple's CgBI format, which Xcode makes of PNG files for iOS"
        case .unsupportedVariant(let format, let detail):
            "is a kind of \(format.name) file that cardpress does not read (\(detail))"
        case .tooManyScans(let limit): "is a progressive JPEG with more than the limit of \(limit) scans"
        case .tooManyPixels(let width, let height):
            "is \(width) × \(height), over the limit of \(Limit.imagePixels / 1_000_000) megapixels"
        case .outOfMemory: "is too large for the memory there is"
        case .damaged(let format, let detail): "is a damaged \(format.name) file (\(detail))"
        case .changedWhileRead: "changed while it was being read"
        }
    }

    private var hint: String? {
        switch self {
        case .empty, .damaged: "export or copy it again"
        case .gitLFSPointer: "run git lfs pull"
        case .unsupported, .unrecognized: "convert it to PNG, JPEG or WebP"
        case .drawing: "render a card that shows it, and use that picture"
        case .missingLibrary(let failure): failure.hint
        case .refusedByOldLibheif: "photos from iOS 18 and later need libheif 1.18; upgrade it, or export a JPEG"
        case .animatedWebP: "export one frame"
        case .applePNG: "use the original, or export it again as a standard PNG"
        case .unsupportedVariant, .tooManyScans: "export it again with the usual settings"
        case .tooManyPixels, .outOfMemory: "scale it down"
        case .changedWhileRead: "run again"
        }
    }
}
