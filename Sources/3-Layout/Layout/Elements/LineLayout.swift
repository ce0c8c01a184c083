import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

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
