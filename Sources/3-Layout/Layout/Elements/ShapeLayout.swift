import CardModel
import Geometry
import Scene

/// Lays out a shape, which fills whatever box it is given.
struct ShapeLayout: ContentLayout {
    private let shape: ShapeElement
    private let border: Border?
    private let units: Units

    init(_ shape: ShapeElement, border: Border?, units: Units) {
        self.shape = shape
        self.border = border
        self.units = units
    }

    func measure(in size: Point) -> Point { size }

    func place(_ size: Point, diagnostics: inout [Diagnostic]) -> PlacedContent {
        guard size.min() > 0 else { return PlacedContent() }
        let box = Rect(centred: size)
        let outline = shape.shape.outline(size: size, cornerRadius: shape.cornerRadius.map(units.distance))
        let framing = Framing(outline, box: box, border: border, units: units)

        let nodes = framing.nodes { area in
            paint.map { .path(ScenePath(area, paint: ScenePaint($0, over: box))) }
        }
        return PlacedContent(nodes: nodes)
    }

    /// A shape with a border and no colour is hollow.
    private var paint: Paint? {
        shape.color ?? (border == nil ? .color(.black) : nil)
    }
}
