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

    typealias Definition = (id: String, written: Written)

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

    /// That of the outermost root.
    let tree: SVGTree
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

    private var body: [UInt8] = []
    private var definitions: [UInt8] = []
    private var definitionCount = 0
    private var shared: [DefinitionKey: Definition] = [:]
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
    func define(_ content: (String) throws -> Written) rethrows -> Definition {
        definitionCount += 1
        let id = "d\(definitionCount)"
        let outer = exchange(&body, with: [])
        defer {
            definitions += body
            body = outer
        }
        return (id, try content(id))
    }

    /// As `define`, but only once for all the uses of `element` that come out the same.
    func share(
        _ element: SVGElement, in context: Context, variant: String = "", _ content: (String) throws -> Written
    ) throws -> Definition {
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

/// A start tag for librsvg.
struct SVGTag {
    /// The writer has acted on these, or has no use for them.
    private static let settled: Set<String> = [
        "class", "href", "id", "lang", "marker", "requiredExtensions", "requiredFeatures", "style",
        "systemLanguage", "transform", "xmlns",
    ]

    var name: String
    var attributes: [String: String]
    var style: [String: String] = [:]

    init(_ name: String, _ attributes: [String: String] = [:], style: [String: String] = [:]) {
        self.name = name
        self.attributes = attributes
        self.style = style
    }

    /// With the attributes that are not properties, and the properties that librsvg acts on and does not pass down.
    init(_ name: String, id: String? = nil, copying attributes: [String: String], style: SVGStyle = SVGStyle()) {
        self.name = name
        self.attributes = attributes.filter { name, _ in
            !name.utf8.contains(.colon) && !Self.settled.contains(name) && SVGProperty.all[name]?.isAttribute != true
        }
        self.attributes["id"] = id
        add(style.own)
        // Lengths in `em` and `ex` go by it.
        if name != "g" { self.style["font-size"] = "\(style.fontSize)px" }
    }

    var markup: String {
        var text = "<" + name
        for (name, value) in attributes.sorted(by: { $0.key < $1.key }) {
            text += " \(name)=\"\(value.markupEscaped)\""
        }
        let declarations = style.map { $0 + ":" + $1 }.sorted().joined(separator: ";")
        return text + (style.isEmpty ? ">" : " style=\"\(declarations.markupEscaped)\">")
    }

    /// Those that librsvg is given as they are. One with an address must be set by hand, to what the writer defined.
    mutating func add(_ properties: [String: String]) {
        for (name, value) in properties where !value.hasPrefix("url") {
            if case .passed = SVGProperty.all[name]?.treatment { style[name] = value }
        }
    }

    mutating func place(in box: Rect) {
        attributes["x"] = "\(box.low.x)"
        attributes["y"] = "\(box.low.y)"
        attributes["width"] = "\(box.size.x)"
        attributes["height"] = "\(box.size.y)"
    }
}

extension Rect {
    var viewBox: String { "\(low.x) \(low.y) \(size.x) \(size.y)" }

    var area: Double { isEmpty ? 0 : size.x * size.y }
}

extension Affine {
    var matrix: String {
        "matrix(\([xAxis, yAxis, translation].map { "\($0.x),\($0.y)" }.joined(separator: ",")))"
    }

    /// The factor by which it enlarges areas.
    var density: Double { scale.x * scale.y }

    /// Whether it takes the axes off the axes by enough to see.
    var isTurned: Bool {
        let along = abs(xAxis.x * yAxis.y)
        let across = abs(xAxis.y * yAxis.x)
        let slant = along >= across ? Point(xAxis.y, yAxis.x) : Point(xAxis.x, yAxis.y)
        return (slant / scale).length > 1e-3
    }
}

/// What drawing an element takes, with all that is inside it and all that it refers to.
struct SVGCost {
    /// Estimates in nanoseconds, from timing librsvg on one core.
    enum Time {
        /// For each pixel of the drawing.
        static let layer = 0.8
        static let dash = 8000.0
        /// For each place where a path crosses itself.
        static let crossing = 1000.0
    }

    /// A mask takes as long as this many layers.
    static let passesOfMask = 16.0

    var elements = 0.0
    var depth = 0
    /// How many surfaces as large as the drawing are held at once.
    var surfaces = 0
    /// How many times the whole drawing is gone over for layers.
    var passes = 0.0
    /// Of filters, dashes and crossings, in nanoseconds.
    var effectTime = 0.0
    /// The most area of pattern tiles that is held at once, in the user units around the element.
    var tileArea = 0.0
    /// The area of tiles that is gone over, in the same units.
    var tilePasses = 0.0

    /// Adds something that is drawn before or after the rest.
    mutating func add(_ other: SVGCost, times: Double = 1) {
        elements += other.elements * times
        passes += other.passes * times
        effectTime += other.effectTime * times
        tilePasses += other.tilePasses * times
        depth = max(depth, other.depth)
        surfaces = max(surfaces, other.surfaces)
        tileArea = max(tileArea, other.tileArea)
    }

    /// As it is seen from outside a transform that enlarges areas by `factor`.
    mutating func enlarge(by factor: Double) {
        if tileArea > 0 { tileArea *= factor }
        if tilePasses > 0 { tilePasses *= factor }
    }

    /// Whether drawing it on `pixels` pixels, of which `density` lie in a square user unit, stays within the limits.
    func isWithinLimits(pixels: Double, density: Double) -> Bool {
        let bytes = 4 * (Double(surfaces) * pixels + tileArea * density)
        let time = (passes * pixels + tilePasses * density) * Time.layer + effectTime
        return bytes <= Double(SVGLimit.workingBytes) && time <= SVGLimit.time
            && effectTime <= max(SVGLimit.effectTime, SVGLimit.effectTimePerPixel * pixels)
    }
}
