import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// Lays out a shape, which fills whatever box it is given.
struct ShapeLayout: ContentLayout {
    private let paint: Paint?
    private var edge: Edge
    private let border: BorderStroke?

    init(_ shape: Element, units: Units) throws {
        border = shape.border.map { BorderStroke($0, units: units) }
        // A shape with a border and no colour is hollow.
        paint = shape.color ?? (border == nil ? .black : nil)
        edge = try Edge(shape.outline, radii: shape.cornerRadius.map(units.radii))
        edge.points = shape.points
    }

    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) -> PlacedContent {
        guard edge.isOpen, let border, border.width > 0 else {
            return PlacedContent(nodes: PanelLayout(paint, edge: edge, border: border).nodes(in: allocation.size))
        }
        // An open path has no inside for the border to keep to.
        let fill = PanelLayout(paint, edge: edge, border: nil).nodes(in: allocation.size)
        let stroke = border.node(along: edge.outline(size: allocation.size), over: Rect(centred: allocation.size))
        return PlacedContent(nodes: fill + [stroke])
    }
}

/// Lays out a line across the middle of its box. In a box that is no wider than the line is thick, as `auto` makes it
/// in a row, it runs down.
struct LineLayout: ContentLayout {
    let border: BorderStroke

    private var thickness: Double { border.width }

    func naturalWidth(height: Double?, textScale: Double) -> Double { thickness }
    func naturalHeight(width: Double, textScale: Double) -> Double { thickness }

    func place(in allocation: Allocation, diagnostics: inout [Diagnostic]) -> PlacedContent {
        let runsDown = allocation.size.x <= thickness && allocation.size.y > allocation.size.x
        let line = Rect(centred: runsDown ? Point(thickness, allocation.size.y) : Point(allocation.size.x, thickness))
        guard !line.isEmpty else { return PlacedContent() }
        guard !border.dash.isEmpty else {
            return PlacedContent(nodes: [.path(ScenePath(Outline(line), paint: ScenePaint(border.paint, over: line)))])
        }
        let end = runsDown ? Point(0, line.high.y) : Point(line.high.x, 0)
        return PlacedContent(nodes: [border.node(along: Outline(Path(polygon: [-end, end])), over: line)])
    }
}
