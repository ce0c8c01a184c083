import CardModel
import Geometry
import Pixels
import Raster
import Scene
import Support

extension Color {
    var pixel: Pixel { Pixel(straight: [red, green, blue, alpha]) }
}

extension ScenePaint {
    /// `transform` leads from the space of `bounds` to the canvas.
    func brush(transform: Affine) -> Brush {
        switch paint {
        case .color(let color):
            .color(color.pixel)
        case .linear(let colors, let angle, let stops):
            Self.gradient(.linear, colors: colors, stops: stops, transform: transform * gradientLine(angle: angle))
        case .radial(let colors, let stops):
            Self.gradient(.radial, colors: colors, stops: stops, transform: transform * gradientEllipse)
        }
    }

    /// As in CSS, an angle of 0 points up, and the line is just long enough that its ends colour two corners.
    private func gradientLine(angle: Double) -> Affine {
        let direction = Affine.direction(degrees: angle - 90)
        let length = abs(direction.x) * bounds.size.x + abs(direction.y) * bounds.size.y
        let line = direction * length
        return Affine(xAxis: line, yAxis: Point(-direction.y, direction.x), translation: bounds.centre - line / 2)
    }

    /// The ellipse through the corners.
    private var gradientEllipse: Affine {
        Affine(scale: bounds.size * 0.5.squareRoot(), translation: bounds.centre)
    }

    /// Without one stop for each colour, the colours are evenly spaced.
    private static func gradient(_ kind: Gradient.Kind, colors: [Color], stops: [Double]?, transform: Affine) -> Brush {
        guard !colors.isEmpty else { return .color(Color.clear.pixel) }
        var positions = stops ?? []
        if positions.count != colors.count {
            positions = colors.indices.map { Double($0) / Double(max(1, colors.count - 1)) }
        }
        let placed = zip(positions, colors).map { Gradient.Stop(position: $0.clamped(0, 1), color: $1.pixel) }
        return .gradient(Gradient(stops: placed, kind: kind), transform)
    }
}
