import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressSupport

/// The edge of a shape, a panel or a picture, before the size of its box is known.
enum Edge {
    case frame(Frame, Radii?, anchorsTopLeft: Bool = false)
    case star(points: Int)
    case polygon(corners: Int)
    case path(PathData, VectorPath.FillRule)

    /// The dents of a five-pointed star whose edges lie in line, as a part of the radius of its points.
    private static let pentagramDent = 0.381966
    /// With many points, edges in line would leave hardly a dent.
    private static let shallowestDent = 0.8

    /// A path takes the place of the frame. It throws if the path was made in code and is wrong.
    init(_ frame: Frame?, path: VectorPath?, radii: CornerRadii?, anchorsTopLeft: Bool = false, units: Units) throws {
        guard let path else {
            self = .frame(frame ?? .rectangle, radii.map(units.radii), anchorsTopLeft: anchorsTopLeft)
            return
        }
        self = try Edge(path)
    }

    init(_ path: VectorPath) throws {
        self = .path(try PathData(parsing: path.data), path.fillRule)
    }

    /// Whether it is a path that does not return to its start.
    var isOpen: Bool {
        guard case .path(let data, _) = self else { return false }
        return data.isOpen
    }

    /// For a box of that size about the origin.
    func outline(size: Point) -> Outline {
        switch self {
        case .frame(let frame, let radii, let anchorsTopLeft):
            frame.outline(size: size, cornerRadii: radii, anchorsTopLeft: anchorsTopLeft)
        case .star(let points):
            Self.regular(points, radii: [1, Self.dent(points: points)].map { $0 * size.min() / 2 })
        case .polygon(let corners):
            Self.regular(corners, radii: [size.min() / 2])
        case .path(let data, let rule):
            Outline(Self.stretched(data.path, to: size), isEvenOdd: rule == .evenOdd)
        }
    }

    /// Corners at even angles from the top, which take the radii in turn, `count` times over.
    private static func regular(_ count: Int, radii: [Double]) -> Outline {
        let counts = ShapeElement.Form.pointCounts
        let corners = radii.count * min(max(count, counts.lowerBound), counts.upperBound)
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
