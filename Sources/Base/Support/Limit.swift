/// The sizes beyond which input is refused.
package enum Limit {
    package static let canvasSide: Int = 16_384
    package static let canvasPixels: Int = 100_000_000
    package static let imagePixels: Int = 250_000_000
    package static let elements: Int = 10_000
    package static let textCharacters: Int = 100_000
    /// The most that a text within its limit takes as UTF-8.
    package static let textBytes: Int = 4 * textCharacters
    /// The most that a text may take as written, where escapes and combining marks make characters longer.
    package static let markupBytes: Int = 8 * textBytes
    /// In a row of a table. A spreadsheet has as many.
    package static let columns: Int = 16_384
    package static let nesting: Int = 128
    /// Each takes up to three points, of which FreeType fills 32,767 at a time.
    package static let pathSegments: Int = 10_000
    /// Of all the outlines on one side of a card, with their strokes, dashes and shadows.
    package static let sideSegments: Int = 1_000_000
    /// Of one element.
    package static let shadows: Int = 16
    package static let fileBytes: Int = 512 << 20

    /// Characters are counted only if the number of bytes leaves a doubt.
    package static func allows(text: String) -> Bool {
        text.utf8.count <= textCharacters || (text.utf8.count <= markupBytes && text.count <= textCharacters)
    }

    package static func fileTooLarge(_ name: String) -> Failure {
        Failure(
            .limitExceeded, "\(name) is larger than the limit of 512 MB a file", hint: "split it or make it smaller")
    }

    package static func canvasTooLarge(width: Double, height: Double) -> Failure {
        Failure(
            .limitExceeded,
            "the canvas would be \(width.plain) × \(height.plain) px, over the limit of 16,384 px a side and 100 megapixels",
            hint: "lower the size, dpi or scale")
    }

    package static let tooManyElements: Failure = Failure(
        .limitExceeded, "there are more than the limit of 10,000 elements a card", hint: "use fewer")

    package static let pathTooLong: Failure = Failure(
        .limitExceeded, "the path has more than the limit of 10,000 segments",
        hint: "save it as an SVG file and use that as an image")

    package static let tooManySegments: Failure = Failure(
        .limitExceeded, "it takes this side over the limit of 1,000,000 segments of outlines, dashes and shadows",
        hint: "use longer dashes, fewer points, thinner borders or fewer copies")

    package static let tooManyShadows: Failure = Failure(
        .limitExceeded, "there are more than the limit of \(shadows) shadows an element", hint: "use fewer")

    package static let tooManyColumns: Failure = Failure(
        .limitExceeded, "the row has more than the limit of 16,384 cells", hint: "check the separator and the line ends"
    )

    package static let groupsTooDeep: Failure = Failure(
        .limitExceeded, "groups nest deeper than the limit of \(nesting)", hint: "flatten them")

    package static let textTooLong: Failure = Failure(
        .limitExceeded, "the text is longer than the limit of 100,000 characters", hint: "shorten it")
}
