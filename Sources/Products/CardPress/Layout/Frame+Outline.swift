import CardModel
import Geometry
import Raster

extension Frame {
    /// The outline for a rectangle of that size about the origin.
    func outline(size: Point, cornerRadius: Double?, anchorsTopLeft: Bool = false) -> Outline {
        let (rect, r) = (Rect(centred: size), size.min() / 2)
        let at = { (x: Double, y: Double) in rect.low + Point(x, y) * size }
        var path = Path()
        switch self {
        case .circle, .ellipse:
            path.arc(around: .zero, radii: self == .circle ? Point(r, r) : size / 2, quarters: 0..<4)
        case .rectangle, .roundedRectangle:
            let radius = min(r, cornerRadius ?? (self == .rectangle ? 0 : 25))
            guard radius > 0 else { return Outline(rect) }
            for (quarter, centre) in zip(2..<6, rect.grown(by: -radius).corners) {
                path.arc(around: centre, radii: Point(radius, radius), quarters: quarter..<quarter + 1)
            }
        case .heart:
            path.move(to: at(0.5, 1))
            path.curve(via: at(0.35, 0.9), at(0, 0.5), to: at(0, 0.25))
            for x in [0.25, 0.75] {
                path.arc(around: at(x, 0.25), radii: Point(repeating: size.x / 4), quarters: 2..<4)
            }
            path.curve(via: at(1, 0.5), at(0.65, 0.9), to: at(0.5, 1))
        case .lens:
            path.move(to: at(0, 0.5))
            path.curve(via: at(0.5, 0), to: at(1, 0.5))
            path.curve(via: at(0.5, 1), to: at(0, 0.5))
        case .chevron: path = Path(polygon: [at(0, 0), at(0.75, 0), at(1, 0.5), at(0.75, 1), at(0, 1), at(0.25, 0.5)])
        case .cone:
            path.arc(around: .zero, radii: Point(r, r), quarters: 2..<4)
            path.line(to: at(0.5, 1))
        case .cloud:
            path.move(to: at(0.2, 0.2))
            let puffs = [
                (at(0.32, -0.12), at(0.6, 0.1)), (at(0.8, 0.05), at(0.85, 0.2)), (at(1.1, 0.35), at(0.9, 0.6)),
                (at(1, 0.95), at(0.65, 0.9)), (at(0.2, 1.1), at(0.15, 0.7)), (at(-0.15, 0.45), at(0.2, 0.2)),
            ]
            for (control, end) in puffs { path.curve(via: control, to: end) }
        case .diamond: path = Path(polygon: [at(0.5, 0), at(1, 0.5), at(0.5, 1), at(0, 0.5)])
        case .hexagon, .octagon:
            let centre = anchorsTopLeft ? rect.low + r : .zero
            path = Path(
                polygon: stride(from: 0.0, to: 360, by: self == .hexagon ? 60 : 45).map {
                    centre + Affine.direction(degrees: $0) * r
                })
        }
        return Outline(path)
    }
}
