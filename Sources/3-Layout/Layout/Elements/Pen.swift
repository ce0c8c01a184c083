import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressScene

/// A border in card units.
struct Pen {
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
    func stroke(along outline: Outline, over box: Rect) -> SceneNode {
        let radius = width / 2
        let style: ScenePath.Style =
            dash.isEmpty ? .openStroke(radius: radius) : .dashes(dash, radius: radius, isOpen: true)
        return .path(ScenePath(outline, style: style, paint: ScenePaint(paint, over: box)))
    }
}
