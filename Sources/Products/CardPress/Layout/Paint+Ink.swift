import CardModel
import Geometry
import Pixels
import Raster
import Support

extension Color {
    var pixel: Pixel { Pixel(straight: [red, green, blue, alpha]) }
}

extension Paint {
    /// Gradients span `rect`, which `map` places on the canvas.
    func ink(over rect: Rect, map: Affine) -> Brush {
        func gradient(_ colors: [Color], _ stops: [Double]?, kind: Gradient.Kind, _ local: Affine) -> Brush {
            let places =
                stops?.count == colors.count
                ? stops ?? [] : colors.indices.map { Double($0) / Double(max(1, colors.count - 1)) }
            guard !colors.isEmpty else { return .color(0) }
            let placed = zip(places, colors).map { Gradient.Stop(position: $0.clamped(0, 1), color: $1.pixel) }
            return .gradient(Gradient(stops: placed, kind: kind), map * local)
        }
        switch self {
        case .color(let color): return .color(color.pixel)
        case .linear(let colors, let angle, let stops):
            // Just long enough that the first and last colours touch two corners.
            let way = Affine.direction(degrees: angle - 90)
            let line = way * (abs(way.x) * rect.size.x + abs(way.y) * rect.size.y)
            return gradient(
                colors, stops, kind: .linear,
                Affine(xAxis: line, yAxis: Point(-way.y, way.x), translation: rect.centre - line / 2))
        case .radial(let colors, let stops):
            return gradient(
                colors, stops, kind: .radial, Affine(scale: rect.size * 0.5.squareRoot(), translation: rect.centre))
        }
    }
}
