import CardPressCodecs

/// A kind of file that is often given as an image, and is recognised only so that a message can name it.
package enum UnsupportedFormat: Sendable {
    case video
    case gif
    case tiff
    case bmp
    case photoshop
    case pdf
    case jpegXL
    case webPage

    /// The bytes that every file of a format has in one place.
    private struct Mark {
        let format: UnsupportedFormat
        let text: String
        var offset = 0
    }

    private static let marks = [
        Mark(format: .video, text: "ftyp", offset: 4),
        Mark(format: .gif, text: "GIF8"),
        Mark(format: .tiff, text: "II*\0"),
        Mark(format: .tiff, text: "MM\0*"),
        Mark(format: .bmp, text: "BM"),
        Mark(format: .photoshop, text: "8BPS"),
        Mark(format: .pdf, text: "%PDF"),
        Mark(format: .jpegXL, text: "JXL ", offset: 4),
    ]

    /// `openingText` is the start of `bytes` as text in lower case.
    init?(_ bytes: [UInt8], openingText: String) {
        if let mark = Self.marks.first(where: { bytes.has($0.text, at: $0.offset) }) {
            self = mark.format
        } else if openingText.contains("<html") {
            self = .webPage
        } else {
            return nil
        }
    }

    /// What a message calls such a file.
    var phrase: String {
        switch self {
        case .video: "a video"
        case .gif: "a GIF image"
        case .tiff: "a TIFF image"
        case .bmp: "a BMP image"
        case .photoshop: "a Photoshop file"
        case .pdf: "a PDF"
        case .jpegXL: "a JPEG XL image"
        case .webPage: "a web page"
        }
    }
}
