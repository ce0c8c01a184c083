import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// Fills an outline and lays a border inside it: a shape, or what lies behind a group or a text.
struct PanelLayout {
    private let background: Paint?
    private let edge: Edge
    private let border: BorderStroke?

    init(of element: Element, border: Border?, units: Units) throws {
        let edge = try Edge(element.frame, radii: element.cornerRadius.map(units.radii))
        self.init(element.backgroundColor, edge: edge, border: border.map { BorderStroke($0, units: units) })
    }

    init(_ background: Paint?, edge: Edge, border: BorderStroke?) {
        self.background = background
        self.edge = edge
        self.border = border
    }

    func nodes(in size: Point) -> [SceneNode] {
        guard size.min() > 0, background != nil || border != nil else { return [] }
        return framing(in: size).nodes { fill($0, size: size) }
    }

    /// The panel with `content` over its fill and under its border, all cut to its outline.
    func clipping(_ content: [SceneNode], in size: Point) -> SceneNode {
        framing(in: size).clipping { area in [fill(area, size: size)].compactMap { $0 } + content }
    }

    func outline(in size: Point) -> Outline {
        edge.outline(size: size)
    }

    private func framing(in size: Point) -> Framing {
        Framing(outline(in: size), box: Rect(centred: size), border: border)
    }

    private func fill(_ area: Outline, size: Point) -> SceneNode? {
        background.map { .path(ScenePath(area, paint: ScenePaint($0, over: Rect(centred: size)))) }
    }
}

/// Cuts a shape's colour or a picture to an outline, and lays a border along the inside of its edge.
struct Framing {
    /// How far a solid border reaches beyond the outline, so that only the clip shapes its edge.
    private static let solidBorderMargin = 2.0

    /// Whether an outline that reaches out of the box is cut off there.
    var isCroppedToBox = false
    private let outline: Outline
    private let box: Rect
    /// Nil without a border, and for one of no width.
    private let border: BorderStroke?

    init(_ outline: Outline, box: Rect, border: BorderStroke?) {
        self.outline = outline
        self.box = box
        self.border = border?.width == 0 ? nil : border
    }

    /// `content` gives the node that fills an area, or nil for an empty frame.
    func nodes(content: (_ area: Outline) -> SceneNode?) -> [SceneNode] {
        guard border != nil || isCroppedToBox else { return content(outline).map { [$0] } ?? [] }
        return [clipping { area in [content(area)].compactMap { $0 } }]
    }

    /// The edge is cut once, from the content and the border together, so no content shows in a fringe around it.
    func clipping(_ content: (_ area: Outline) -> [SceneNode]) -> SceneNode {
        let area = Outline(isCroppedToBox ? box : outline.path.bounds)
        var group = SceneGroup(children: content(area) + [borderNode].compactMap { $0 })
        group.clips = [outline]
        if isCroppedToBox, border != nil { group.clips.append(Outline(box)) }
        return .group(group)
    }

    /// A stroke on both sides of the outline, of which the clip leaves the inner half.
    private var borderNode: SceneNode? {
        guard let border else { return nil }
        let paint = ScenePaint(border.paint, over: box)
        if !border.dash.isEmpty {
            return .path(
                ScenePath(outline, style: .dashes(border.dash, radius: border.width, isOpen: false), paint: paint))
        }
        let isSolid = 2 * border.width >= box.size.min()
        if isSolid {
            return .path(ScenePath(Outline(outline.path.bounds.grown(by: Self.solidBorderMargin)), paint: paint))
        }
        return .path(ScenePath(outline, style: .stroke(radius: border.width), paint: paint))
    }
}

/// A border in card units.
struct BorderStroke {
    let paint: Paint
    let width: Double
    /// Lengths on and off. It is empty for a whole line.
    let dash: [Double]

    init(_ border: Border, units: Units) {
        paint = border.color
        width = units.distance(border.width)
        let lengths = border.dash.map(units.distance)
        dash = lengths.contains { $0 > 0 } ? lengths : []
    }

    /// The line lies on both sides of an outline that is open. A gradient spans `box`.
    func node(along outline: Outline, over box: Rect) -> SceneNode {
        let radius = width / 2
        let style: ScenePath.Style =
            dash.isEmpty ? .openStroke(radius: radius) : .dashes(dash, radius: radius, isOpen: true)
        return .path(ScenePath(outline, style: style, paint: ScenePaint(paint, over: box)))
    }
}
