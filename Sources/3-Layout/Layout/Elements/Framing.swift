import CardPressGeometry
import CardPressScene

/// Cuts a shape's colour or a picture to an outline, and lays a border along the inside of its edge.
struct Framing {
    /// How far a solid border reaches beyond the outline, so that only the clip shapes its edge.
    private static let solidBorderMargin = 2.0

    /// Whether an outline that reaches out of the box is cut off there.
    var isCroppedToBox = false
    private let outline: Outline
    private let box: Rect
    /// Nil without a border, and for one of no width.
    private let pen: Pen?

    init(_ outline: Outline, box: Rect, pen: Pen?) {
        self.outline = outline
        self.box = box
        self.pen = pen?.width == 0 ? nil : pen
    }

    /// `content` gives the node that fills an area, or nil for an empty frame.
    func nodes(content: (_ area: Outline) -> SceneNode?) -> [SceneNode] {
        guard pen != nil || isCroppedToBox else { return content(outline).map { [$0] } ?? [] }
        return [clipping { area in [content(area)].compactMap { $0 } }]
    }

    /// The edge is cut once, from the content and the border together, so no content shows in a fringe around it.
    func clipping(_ content: (_ area: Outline) -> [SceneNode]) -> SceneNode {
        let area = Outline(isCroppedToBox ? box : outline.path.bounds)
        var group = SceneGroup(children: content(area) + [borderNode].compactMap { $0 })
        group.clips = [outline]
        if isCroppedToBox, pen != nil { group.clips.append(Outline(box)) }
        return .group(group)
    }

    /// A stroke on both sides of the outline, of which the clip leaves the inner half.
    private var borderNode: SceneNode? {
        guard let pen else { return nil }
        let paint = ScenePaint(pen.paint, over: box)
        if !pen.dash.isEmpty {
            return .path(ScenePath(outline, style: .dashes(pen.dash, radius: pen.width, isOpen: false), paint: paint))
        }
        let isSolid = 2 * pen.width >= box.size.min()
        if isSolid {
            return .path(ScenePath(Outline(outline.path.bounds.grown(by: Self.solidBorderMargin)), paint: paint))
        }
        return .path(ScenePath(outline, style: .stroke(radius: pen.width), paint: paint))
    }
}
