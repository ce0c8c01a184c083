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
