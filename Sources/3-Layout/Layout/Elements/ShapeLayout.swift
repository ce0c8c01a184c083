import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// Lays out a shape, which fills whatever box it is given.
struct ShapeLayout: ContentLayout {
    private let paint: Paint?
    private let edge: Edge
    private let pen: Pen?

    init(_ shape: ShapeElement, border: Border?, units: Units) throws {
        // A shape with a border and no colour is hollow.
        paint = shape.color ?? (border == nil ? .color(.black) : nil)
        pen = border.map { Pen($0, units: units) }
        edge =
            switch shape.form {
            case .star(let points): .star(points: points)
            case .polygon(let points): .polygon(corners: points)
            case .path(let path): try Edge(path)
            case .line, nil: .frame(shape.shape, shape.cornerRadii.map(units.radii))
            }
    }

    func naturalWidth(height: Double?, textScale: Double) -> Double { 0 }
    func naturalHeight(width: Double, textScale: Double) -> Double { 0 }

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
    private let pen: Pen

    init(color: Paint?, border: Border?, units: Units) {
        pen = Pen(border ?? Border(ofLineIn: color), units: units)
    }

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
