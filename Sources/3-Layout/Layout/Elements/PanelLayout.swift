import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// Fills an outline and lays a border inside it: a shape, or what lies behind a group or a text.
struct PanelLayout {
    private let background: Paint?
    private let edge: Edge
    private let pen: Pen?

    init(_ panel: Panel, border: Border?, units: Units) throws {
        let edge = try Edge(panel.frame, path: panel.framePath, radii: panel.cornerRadii, units: units)
        self.init(panel.background, edge: edge, pen: border.map { Pen($0, units: units) })
    }

    init(_ background: Paint?, edge: Edge, pen: Pen?) {
        self.background = background
        self.edge = edge
        self.pen = pen
    }

    func nodes(in size: Point) -> [SceneNode] {
        guard size.min() > 0, background != nil || pen != nil else { return [] }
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
        Framing(outline(in: size), box: Rect(centred: size), pen: pen)
    }

    private func fill(_ area: Outline, size: Point) -> SceneNode? {
        background.map { .path(ScenePath(area, paint: ScenePaint($0, over: Rect(centred: size)))) }
    }
}
