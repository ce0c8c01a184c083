import CardPressGeometry
import CardPressSupport

/// Writes the markup that librsvg is given for a drawing, or for one part of it.
///
/// It walks just what is drawn, and writes it in the plain SVG that every librsvg gets right. Each shape carries its
/// whole style, so there is no style sheet and nothing is inherited. Whatever an element refers to is written once under
/// a new id, so nothing leads outside, and a part costs only what it uses. On the way the writer adds up the cost, and
/// notes the fonts that are needed and whatever it can neither pass on nor rewrite.
final class SVGWriter {
    /// What the markup is for.
    struct Output {
        enum Purpose {
            case measuring
            /// All that counts for the bounds is opaque.
            case silhouette
            case picture
        }

        var purpose = Purpose.measuring
        /// From the root's user units to the pixels.
        var map = Affine()
        /// In pixels.
        var size = Point.zero
        var fonts = SVGFonts()
    }

    /// What an element is drawn in.
    struct Context {
        enum Role: Hashable {
            case paint
            case clip
            /// It is part of a clip that is written as a mask.
            case stencil
        }

        var tree: SVGTree
        /// The parent's, until the element's own takes its place.
        var style = SVGStyle()
        /// From its user units to those of the outermost root. Only its scale holds unless `isLocated`.
        var map = Affine()
        /// False in a pattern or a marker, which are drawn at many places.
        var isLocated = true
        /// What percentages are of.
        var viewport: Point
        /// In a pattern, the tile's area in the root's user units.
        var tileArea: Double?
        /// False for what is wholly transparent, which still counts for the bounds.
        var isSeen = true
        /// Whether a clip or a mask cuts it within the part that is drawn.
        var isCut = false
        var role = Role.paint
        /// The elements that lead down to the part that is drawn, while there are any.
        var route: ArraySlice<SVGElement> = []

        /// What a percentage is of if it runs along neither axis (SVG 2, section 8.9).
        var diagonal: Double { viewport.length / 2.0.squareRoot() }

        func styled(for child: SVGElement) -> Context {
            var context = self
            context.style = SVGStyle(of: child, in: style)
            return context
        }
    }

    /// What writing an element found.
    struct Written {
        private static let mostOmissions = 16

        var cost = SVGCost()
        /// Whether anything of it shows, or would if it could be drawn.
        var shows = false
        /// Whether it was written for its very place and size, so that no other use can share it.
        var isBound = false
        /// Of a filter alone: all that it can paint, in the user units of its element, if that is known.
        var filterRegion: Rect?
        private(set) var omissions: [SVGNotes.Omission] = []

        mutating func add(_ other: Written, times: Double = 1) {
            cost.add(other.cost, times: times)
            shows = shows || other.shows
            isBound = isBound || other.isBound
            for omission in other.omissions {
                omit(omission)
            }
        }

        mutating func omit(_ omission: SVGNotes.Omission) {
            shows = true
            if omissions.count < Self.mostOmissions, !omissions.contains(omission) { omissions.append(omission) }
        }

        /// For what costs as much as ever, but is not seen.
        mutating func hide() {
            shows = false
            omissions = []
        }
    }

    /// Uses with equal keys can share one definition.
    private struct DefinitionKey: Hashable {
        let element: SVGElement
        let style: SVGStyle
        let viewport: Point
        let role: Context.Role
        let isSeen: Bool
        let isCut: Bool
        let variant: String
    }

    let output: Output
    /// A BCP 47 tag in small letters, or empty.
    let language: String
    var notes = SVGNotes()
    var pictures = EmbeddedPictures()
    var geometry = SVGGeometry()
    /// All that shows of the whole drawing, in the root's user units. Nil for a part.
    private(set) var page: Rect?
    /// Whether anything has been painted so far.
    var hasPainted = false
    private(set) var whole = Written()

    private let tree: SVGTree
    private var body: [UInt8] = []
    private var definitions: [UInt8] = []
    private var definitionCount = 0
    private var shared: [DefinitionKey: (id: String, written: Written)] = [:]
    /// Those that are being written. As in librsvg, a cycle is not followed.
    private var open: Set<SVGElement> = []
    private(set) var elementCount = 0

    /// `part` is nil for the whole drawing.
    init(_ tree: SVGTree, part: SVGElement?, language: String, output: Output) throws {
        self.tree = tree
        self.output = output
        self.language = language.lowercased()
        page = part == nil ? tree.frame.page : nil

        whole = try writeRoot(of: tree, part: part, in: Context(tree: tree, viewport: tree.frame.viewBox.size))
        guard whole.cost.elements <= Double(SVGLimit.drawnElements) else { throw SVGProblem.tooManyUses }
        notes.omissions = whole.omissions
    }

    /// The root stretches its `viewBox` over any viewport, so the map from one to the other is known.
    var markup: [UInt8] {
        let root = SVGTag(
            "svg",
            [
                "xmlns": "http://www.w3.org/2000/svg", "viewBox": tree.frame.viewBox.viewBox,
                "preserveAspectRatio": "none", "width": "100%", "height": "100%",
            ])
        var markup = Array((root.markup + "<defs>").utf8)
        markup += definitions
        markup += "</defs>".utf8
        markup += body
        markup += "</svg>".utf8
        return markup
    }

    /// From the root's user units to the drawing's own pixels.
    var ownPixels: Affine { tree.frame.map }

    func emit(_ text: String) {
        body += text.utf8
    }

    func emit(_ tag: SVGTag) {
        emit(tag) {}
    }

    func emit<Result>(_ tag: SVGTag, around content: () throws -> Result) rethrows -> Result {
        emit(tag.markup)
        defer { emit("</\(tag.name)>") }
        return try content()
    }

    /// Puts what `content` emits among the definitions. It is given the id to use.
    func define(_ content: (String) throws -> Written) rethrows -> (id: String, written: Written) {
        definitionCount += 1
        let id = "d\(definitionCount)"
        var outer: [UInt8] = []
        swap(&outer, &body)
        defer {
            definitions += body
            body = outer
        }
        return (id, try content(id))
    }

    /// As `define`, but only once for all the uses of `element` that come out the same.
    func share(
        _ element: SVGElement, in context: Context, variant: String = "", _ content: (String) throws -> Written
    ) throws -> (id: String, written: Written) {
        let key = DefinitionKey(
            element: element, style: context.style.inheritance, viewport: context.viewport, role: context.role,
            isSeen: context.isSeen, isCut: context.isCut, variant: variant)
        if let known = shared[key] {
            guard open.count + known.written.cost.depth <= SVGLimit.depth else { throw SVGProblem.tooDeep }
            return known
        }
        let definition = try define(content)
        if !definition.written.isBound { shared[key] = definition }
        return definition
    }

    /// Counts an element against the limits while `content` writes it.
    func entering(_ element: SVGElement, _ content: () throws -> Written) throws -> Written {
        guard open.insert(element).inserted else { return Written() }
        defer { open.remove(element) }
        guard open.count <= SVGLimit.depth else { throw SVGProblem.tooDeep }
        try countElement()

        var written = try content()
        written.cost.elements += 1
        written.cost.depth += 1
        return written
    }

    func countElement() throws {
        elementCount += 1
        guard elementCount <= SVGLimit.drawnElements else { throw SVGProblem.tooManyUses }
        guard body.count + definitions.count <= SVGLimit.writtenBytes else { throw SVGProblem.tooManyBytes }
    }

    /// The element that an address names. One that leads outside the file is noted in `written`.
    func target(of address: String?, in context: Context, noting written: inout Written) -> SVGElement? {
        guard let address = address?.trimmed, !address.isEmpty else { return nil }
        guard address.hasPrefix("#") else {
            written.omit(.outside(address.hasPrefix("data:") ? "data:" : address))
            return nil
        }
        return context.tree.element(at: address)
    }

    /// As `target(of:in:noting:)`, for a value that starts with `url()`.
    func target(ofURL value: String?, in context: Context, noting written: inout Written) -> SVGElement? {
        guard let url = value.map(CSS.functions)?.first, url.name == "url" else { return nil }
        return target(of: CSS.unquoted(url.arguments), in: context, noting: &written)
    }

    /// Whether a box lies wholly beside the page, as the scraps of a drawing program do.
    func isOffPage(_ box: Rect?, in context: Context) -> Bool {
        guard context.isLocated, let page, let box else { return false }
        return !box.mapped(by: context.map).meets(page)
    }
}

extension SVGTree {
    /// `address` is an id after a `#`.
    func element(at address: String?) -> SVGElement? {
        guard let address = address?.trimmed, address.hasPrefix("#") else { return nil }
        let id = String(address.dropFirst())
        return elementsByID[id] ?? elementsByID[id.percentDecoded]
    }
}
