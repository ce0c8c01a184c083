import CardPressSupport

/// An element of an SVG file. It is changed only while its file is read.
final class SVGElement: @unchecked Sendable {
    enum Content {
        case element(SVGElement)
        case text(String)
    }

    /// It has a prefix only if it is not of SVG's namespace.
    let name: String
    /// An `xlink:href` is there as `href`.
    let attributes: [String: String]
    private(set) unowned var parent: SVGElement?
    /// Its place among its parent's `children`.
    private(set) var index = 0
    private(set) var children: [SVGElement] = []
    /// Its children with the text between them.
    private(set) var content: [Content] = []
    /// From its attributes, the style sheets and its `style`, with the weakest first.
    var declarations: [CSS.Declaration] = []

    init(_ name: String, attributes: [String: String]) {
        self.name = name
        self.attributes = attributes
    }

    subscript(attribute: String) -> String? { attributes[attribute] }

    /// From its parent up to the root.
    var ancestors: [SVGElement] { Array(sequence(first: self, next: \.parent).dropFirst()) }

    var classes: [Substring] { self["class"]?.split(whereSeparator: \.isWhitespace) ?? [] }

    /// All the text inside it, however deep.
    var text: String {
        content.map { piece in
            switch piece {
            case .text(let text): text
            case .element(let child): child.text
            }
        }.joined()
    }

    /// Whether it or anything inside it passes the test.
    func contains(where test: (SVGElement) -> Bool) -> Bool {
        test(self) || children.contains { $0.contains(where: test) }
    }

    func append(_ child: SVGElement) {
        child.parent = self
        child.index = children.count
        children.append(child)
        content.append(.element(child))
    }

    func append(_ text: String) {
        content.append(.text(text))
    }
}

extension SVGElement: Hashable {
    static func == (first: SVGElement, second: SVGElement) -> Bool { first === second }

    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

extension SVGElement {
    static let shapes: Set<String> = ["circle", "ellipse", "line", "path", "polygon", "polyline", "rect"]
    /// Those that show their children where they stand.
    static let groups: Set<String> = ["a", "g", "svg", "switch"]
    /// Those that an id after an image's path may pick.
    static let parts: Set<String> = shapes.union(groups).union(["image", "symbol", "text", "use"])

    /// Whether it shows only where it is used, as a symbol does and all that lies in `<defs>`.
    var isDefinition: Bool { name == "symbol" || ancestors.contains { !Self.groups.contains($0.name) } }
}
