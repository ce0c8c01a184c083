import CardPressDecoders
import CardPressSupport

/// What is wrong with an SVG. Whoever knows what to call it turns this into a `Failure`.
package enum SVGProblem: Error, Sendable, Equatable {
    /// `detail` is only for people to read, and may be in a library's words.
    case damaged(detail: String)
    case tooManyBytes
    case tooManyElements
    case tooManyUses
    case tooDeep
    case tooManyStyles
    case tooManyEmbeddedPixels
    case embeddedImage(ImageProblem)
    /// It needs too much memory or time on so many pixels.
    case tooCostly(width: Int, height: Int)
    /// It has no size, and nothing in it gives one.
    case blank
    /// It shows nothing but has parts, as a sprite sheet does.
    case onlyParts(ids: [String])
    case unknownID(String, known: [String])
    case blankPart(id: String)

    private static let mostListedIDs = 12

    /// The problem as a sentence about `subject`, which is a phrase like "the image a.svg".
    package func failure(subject: String) -> Failure {
        let simplify = "simplify it, or export it as a PNG"
        func overLimit(_ predicate: String, hint: String? = nil) -> Failure {
            Failure(.limitExceeded, "\(subject) \(predicate)", hint: hint ?? simplify)
        }

        switch self {
        case .damaged(let detail):
            return Failure(
                .invalidImage, "\(subject) is a damaged SVG file (\(detail))", hint: "mend it, or export it again")
        case .tooManyBytes:
            return overLimit("expands to more than the limit of \(SVGLimit.bytes >> 20) MB for an SVG")
        case .tooManyElements:
            return overLimit("has more than the limit of \(SVGLimit.elements.grouped) elements")
        case .tooManyUses:
            return overLimit("repeats its parts to more than the limit of \(SVGLimit.drawnElements.grouped) elements")
        case .tooDeep:
            return overLimit("nests deeper than the limit of \(SVGLimit.depth)")
        case .tooManyStyles:
            return overLimit("has style sheets that take more than the limit of \(SVGLimit.styleSteps.grouped) steps")
        case .tooManyEmbeddedPixels:
            let limit = SVGLimit.embeddedPixels / 1_000_000
            return overLimit("holds pictures of more than the limit of \(limit) megapixels", hint: "scale them down")
        case .embeddedImage(let problem):
            return problem.failure(subject: "a picture inside \(subject)")
        case .tooCostly(let width, let height):
            return overLimit(
                "has filters, layers, patterns, dashes, tangled paths or letters "
                    + "that are too much to draw at \(width) × \(height) px",
                hint: "show it smaller, " + simplify)
        case .blank:
            return Failure(.invalidImage, "\(subject) has no size and shows nothing", hint: "give its <svg> a viewBox")
        case .onlyParts(let ids):
            let listed = ids.map { "#" + $0.printable }.abridged(to: Self.mostListedIDs)
            return Failure(
                .invalidImage, "\(subject) shows nothing as a whole, since it only defines parts",
                hint: "add one of its ids to the path: \(listed)")
        case .unknownID(let id, let known):
            return Failure(
                .invalidImage, "\(subject) has no element with the id \(id.quoted)",
                hint: known.isEmpty ? "give the element that id, or leave out the #" : id.suggestion(from: known))
        case .blankPart(let id):
            return Failure(
                .invalidImage, "the element \(id.quoted) of \(subject) shows nothing",
                hint: "name a shape, a group or a symbol that is not hidden")
        }
    }
}

/// The sizes beyond which an SVG is refused. librsvg cannot be stopped once it has started, and ends the process
/// when memory runs out, so each is checked before it is called.
enum SVGLimit {
    /// Once it is inflated and its entities are replaced.
    static let bytes = 64 << 20
    /// In the file.
    static let elements = 200_000
    /// With each counted as often as it is used.
    static let drawnElements = 500_000
    /// Of elements inside each other, and of those that they refer to.
    static let depth = 256
    /// The tests of selectors against elements, and the declarations that those then get.
    static let styleSteps = 10_000_000
    /// Of the markup that librsvg is given, in which pictures may have grown and parts been copied.
    static let writtenBytes = 4 * bytes
    /// Of all the bitmaps that one drawing shows.
    static let embeddedPixels = 64_000_000
    /// In pixels, and in user units. Pango's arithmetic overflows not far beyond it.
    static let fontSize = 10_000.0
    /// For the layers, filter results and pattern tiles of one drawing.
    static let workingBytes = 1 << 30
    /// For all of one drawing, in estimated nanoseconds. Layers take a share that grows with the file.
    static let time = 6e10
    /// For its filters, dashes and crossings, which a few bytes can make slow.
    static let effectTime = 4e9
    /// A large drawing may take this much for each pixel instead.
    static let effectTimePerPixel = 4e3
}
