import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// Lays out a shape, which fills whatever box it is given.
struct ShapeLayout: ContentLayout {
    private let paint: Paint?
    private var edge: Edge
    private let pen: Pen?

    init(_ shape: Element, units: Units) throws {
        pen = shape.border.map { Pen($0, units: units) }
        // A shape with a border and no colour is hollow.
        paint = shape.color ?? (pen == nil ? .black : nil)
        edge = try Edge(shape.outline, radii: shape.cornerRadius.map(units.radii))
        edge.points = shape.points
    }

    func place(in room: Room, diagnostics: inout [Diagnostic]) -> PlacedContent {
        guard edge.isOpen, let pen, pen.width > 0 else {
            return PlacedContent(nodes: PanelLayout(paint, edge: edge, pen: pen).nodes(in: room.size))
        }
        // An open path has no inside for the border to keep to.
        let fill = PanelLayout(paint, edge: edge, pen: nil).nodes(in: room.size)
        let stroke = pen.stroke(along: edge.outline(size: room.size), over: Rect(centred: room.size))
        return PlacedContent(nodes: fill + [stroke])
    }
}

/// Lays out a line across the middle of its box. In a box that is no wider than the line is thick, as `auto` makes it
/// in a row, it runs down.
struct LineLayout: ContentLayout {
    let pen: Pen

    private var thickness: Double { pen.width }

    func naturalWidth(height: Double?, textScale: Double) -> Double { thickness }
    func naturalHeight(width: Double, textScale: Double) -> Double { thickness }

    func place(in room: Room, diagnostics: inout [Diagnostic]) -> PlacedContent {
        let runsDown = room.size.x <= thickness && room.size.y > room.size.x
        let line = Rect(centred: runsDown ? Point(thickness, room.size.y) : Point(room.size.x, thickness))
        guard !line.isEmpty else { return PlacedContent() }
        guard !pen.dash.isEmpty else {
            return PlacedContent(nodes: [.path(ScenePath(Outline(line), paint: ScenePaint(pen.paint, over: line)))])
        }
        let end = runsDown ? Point(0, line.high.y) : Point(line.high.x, 0)
        return PlacedContent(nodes: [pen.stroke(along: Outline(Path(polygon: [-end, end])), over: line)])
    }
}
