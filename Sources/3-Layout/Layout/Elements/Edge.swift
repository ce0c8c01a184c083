import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressSupport

/// The edge of a shape, a panel or a picture, before the size of its box is known.
struct Edge {
    private enum Form {
        case shape(Shape)
        case path(PathData, VectorPath.FillRule)
    }

    /// For a `roundedRectangle` that gives none.
    static let standardCornerRadii = Radii(repeating: 25)
    /// The dents of a five-pointed star whose edges lie in line, as a part of the radius of its points.
    private static let pentagramDent = 0.381966
    /// With many points, edges in line would leave hardly a dent.
    private static let shallowestDent = 0.8

    /// Of a star or a polygon.
    var points = 0
    /// The Cards app's way with a hexagon and an octagon.
    var anchorsTopLeft = false
    private let form: Form
    private let radii: Radii?

    init(_ frame: Frame?, radii: Radii?) throws {
        self.radii = radii
        form =
            switch frame ?? .rectangle {
            case .shape(let shape): .shape(shape)
            case .path(let path): .path(try PathData(parsing: path.data), path.fillRule)
            }
    }

    /// Whether it is a path that does not return to its start.
    var isOpen: Bool {
        guard case .path(let data, _) = form else { return false }
        return data.isOpen
    }

    /// For a box of that size about the origin.
    func outline(size: Point) -> Outline {
        switch form {
        case .shape(let shape): outline(of: shape, size: size)
        case .path(let data, let rule): Outline(Self.stretched(data.path, to: size), isEvenOdd: rule == .evenOdd)
        }
    }

    private func outline(of shape: Shape, size: Point) -> Outline {
        let box = FrameBox(size: size)
        return switch shape {
        case .rectangle, .line: .rectangle(box.rect, cornerRadii: radii ?? .zero)
        case .roundedRectangle: .rectangle(box.rect, cornerRadii: radii ?? Self.standardCornerRadii)
        case .circle: Outline(box.ellipse(radii: Point(repeating: box.radius)))
        case .ellipse: Outline(box.ellipse(radii: size / 2))
        case .heart: Outline(box.heart)
        case .lens: Outline(box.lens)
        case .chevron: Outline(box.chevron)
        case .cone: Outline(box.cone)
        case .cloud: Outline(box.cloud)
        case .diamond: Outline(box.diamond)
        case .hexagon: Outline(box.regularPolygon(corners: 6, anchorsTopLeft: anchorsTopLeft))
        case .octagon: Outline(box.regularPolygon(corners: 8, anchorsTopLeft: anchorsTopLeft))
        case .star: Self.regular(points, radii: [1, Self.dent(points: points)].map { $0 * size.min() / 2 })
        case .polygon: Self.regular(points, radii: [box.radius])
        }
    }

    /// Corners at even angles from the top, which take the radii in turn, `count` times over.
    private static func regular(_ count: Int, radii: [Double]) -> Outline {
        let corners = radii.count * count
        let points = (0..<corners).map { index in
            Affine.direction(degrees: 360 * Double(index) / Double(corners) - 90) * radii[index % radii.count]
        }
        return Outline(Path(polygon: points))
    }

    /// Where the lines between every second point cross.
    private static func dent(points: Int) -> Double {
        let halfStep = 180 / Double(points)
        let inLine = Affine.direction(degrees: 2 * halfStep).x / Affine.direction(degrees: halfStep).x
        return inLine.clamped(pentagramDent, shallowestDent)
    }

    /// A path with no width or no height lies in the middle.
    private static func stretched(_ path: Path, to size: Point) -> Path {
        let bounds = path.tightBounds
        let ratios = size / bounds.size
        let scale = Point(ratios.x.isFinite ? ratios.x : 0, ratios.y.isFinite ? ratios.y : 0)
        return path.mapped(by: Affine(translation: -bounds.centre)).mapped(by: Affine(scale: scale))
    }
}

/// Draws the frames in one box. Their proportions are those of the Cards app.
private struct FrameBox {
    // Quarters of an ellipse are counted clockwise from its right.
    private static let wholeTurn = 0..<4
    private static let upperHalf = 2..<4

    private let size: Point
    let rect: Rect
    /// Of the largest circle that fits.
    let radius: Double

    init(size: Point) {
        self.size = size
        rect = Rect(centred: size)
        radius = size.min() / 2
    }

    /// The point at these fractions of the box, from its top left.
    private func at(_ x: Double, _ y: Double) -> Point {
        rect.low + Point(x, y) * size
    }

    func ellipse(radii: Point) -> Path {
        var path = Path()
        path.arc(around: .zero, radii: radii, quarters: Self.wholeTurn)
        return path
    }

    /// With a corner pointing right.
    func regularPolygon(corners: Int, anchorsTopLeft: Bool) -> Path {
        let centre = anchorsTopLeft ? rect.low + radius : .zero
        let angles = stride(from: 0.0, to: 360, by: 360 / Double(corners))
        return Path(polygon: angles.map { centre + Affine.direction(degrees: $0) * radius })
    }

    var heart: Path {
        let lobeRadii = Point(repeating: size.x / 4)
        var path = Path()
        path.move(to: at(0.5, 1))
        path.curve(via: at(0.35, 0.9), at(0, 0.5), to: at(0, 0.25))
        path.arc(around: at(0.25, 0.25), radii: lobeRadii, quarters: Self.upperHalf)
        path.arc(around: at(0.75, 0.25), radii: lobeRadii, quarters: Self.upperHalf)
        path.curve(via: at(1, 0.5), at(0.65, 0.9), to: at(0.5, 1))
        return path
    }

    var lens: Path {
        var path = Path()
        path.move(to: at(0, 0.5))
        path.curve(via: at(0.5, 0), to: at(1, 0.5))
        path.curve(via: at(0.5, 1), to: at(0, 0.5))
        return path
    }

    var chevron: Path {
        Path(polygon: [at(0, 0), at(0.75, 0), at(1, 0.5), at(0.75, 1), at(0, 1), at(0.25, 0.5)])
    }

    var cone: Path {
        var path = Path()
        path.arc(around: .zero, radii: Point(repeating: radius), quarters: Self.upperHalf)
        path.line(to: at(0.5, 1))
        return path
    }

    var cloud: Path {
        var path = Path()
        path.move(to: at(0.2, 0.2))
        path.curve(via: at(0.32, -0.12), to: at(0.6, 0.1))
        path.curve(via: at(0.8, 0.05), to: at(0.85, 0.2))
        path.curve(via: at(1.1, 0.35), to: at(0.9, 0.6))
        path.curve(via: at(1, 0.95), to: at(0.65, 0.9))
        path.curve(via: at(0.2, 1.1), to: at(0.15, 0.7))
        path.curve(via: at(-0.15, 0.45), to: at(0.2, 0.2))
        return path
    }

    var diamond: Path {
        Path(polygon: [at(0.5, 0), at(1, 0.5), at(0.5, 1), at(0, 0.5)])
    }
}
