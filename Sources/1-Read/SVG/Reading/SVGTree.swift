import CardPressGeometry
import CardPressSupport

/// An SVG file that has been read.
struct SVGTree: Sendable {
    let root: SVGElement
    let frame: SVGFrame
    /// Of elements with the same id, it has the first.
    let elementsByID: [String: SVGElement]
    /// The ids that may follow an image's path, in the order of the file.
    let partIDs: [String]
    /// The addresses of the style sheets that it links to, but for those that only bring fonts.
    let linkedSheets: [String]
    /// About how much memory it holds.
    let byteCount: Int

    /// `address` is an id after a `#`.
    func element(at address: String?) -> SVGElement? {
        guard let address = address?.trimmed, address.hasPrefix("#") else { return nil }
        let id = String(address.dropFirst())
        return elementsByID[id] ?? elementsByID[id.percentDecoded]
    }
}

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

/// The size of an `<svg>`, a `<symbol>` or the like, and how its content lies in that.
struct SVGFrame: Sendable {
    /// What browsers give a drawing that has no size. Percentages are of this.
    private static let defaultViewBox = Rect(high: [300, 150])

    /// In user units.
    let viewBox: Rect
    /// In CSS pixels. Nil if only the content can tell it.
    let size: Point?
    private let aspectRule: String

    /// `given` takes the place of its own `width` and `height`.
    init(of element: SVGElement, size given: Point? = nil) {
        func side(_ name: String) -> Double? {
            SVGLength(element[name])?.pixels(of: nil).flatMap { $0 > 0 && $0.isFinite ? $0 : nil }
        }
        let width = given?.x ?? side("width")
        let height = given?.y ?? side("height")
        aspectRule = element["preserveAspectRatio"] ?? ""

        if let box = Self.viewBox(of: element) {
            viewBox = box
            let proportion = box.size.x / box.size.y
            let ownWidth = width ?? height.map { $0 * proportion } ?? box.size.x
            size = Point(ownWidth, height ?? width.map { $0 / proportion } ?? box.size.y)
        } else if let width, let height {
            viewBox = Rect(high: [width, height])
            size = viewBox.size
        } else {
            viewBox = Self.defaultViewBox
            size = nil
        }
    }

    static func viewBox(of element: SVGElement) -> Rect? {
        let numbers = SVGLength.numbers(in: element["viewBox"])
        guard numbers.count == 4 else { return nil }
        let box = Rect(corner: Point(numbers[0], numbers[1]), size: Point(numbers[2], numbers[3]))
        return box.isEmpty ? nil : box
    }

    /// All that its size takes in, in user units. That is more than its `viewBox` if their proportions differ.
    var page: Rect? { size.map { Rect(high: $0).mapped(by: map.inverse) } }

    /// From user units to CSS pixels from the top left, as `preserveAspectRatio` asks (SVG 2, section 8.2).
    var map: Affine {
        let size = size ?? viewBox.size
        var scale = size / viewBox.size
        if !aspectRule.contains("none") {
            scale = Point(repeating: aspectRule.contains("slice") ? scale.max() : scale.min())
        }
        let alignment = Point(alignment(along: "x"), alignment(along: "Y"))
        return Affine(scale: scale, translation: (size - viewBox.size * scale) * alignment - viewBox.low * scale)
    }

    /// The share of the spare room that lies before the content. `axis` is spelled as in `xMinYMax`.
    private func alignment(along axis: String) -> Double {
        if aspectRule.contains(axis + "Min") { return 0 }
        return aspectRule.contains(axis + "Max") ? 1 : 0.5
    }
}
