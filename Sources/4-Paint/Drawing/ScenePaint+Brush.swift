import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressScene
import CardPressSupport

extension Color {
    var pixel: Pixel { Pixel(straight: [red, green, blue, alpha]) }
}

extension ScenePaint {
    /// `transform` leads from the space of `bounds` to the canvas.
    func brush(transform: Affine) -> Brush {
        if case .color(let color) = paint { return .color(color.pixel) }
        let gradient = paint.asGradient
        guard !gradient.colors.isEmpty else { return .color(Color.clear.pixel) }

        switch gradient.course {
        case .linear(let angle):
            return .gradient(gradient.raster(.linear), transform * gradientLine(angle: angle))
        case .radial(let center):
            return .gradient(gradient.raster(.radial), transform * gradientEllipse(around: center))
        }
    }

    /// As in CSS, an angle of 0 points up, and the line is just long enough that its ends colour two corners.
    private func gradientLine(angle: Double) -> Affine {
        let direction = Affine.direction(degrees: angle - 90)
        let length = abs(direction.x) * bounds.size.x + abs(direction.y) * bounds.size.y
        let line = direction * length
        return Affine(xAxis: line, yAxis: Point(-direction.y, direction.x), translation: bounds.centre - line / 2)
    }

    /// As CSS's `farthest-corner`: it has the proportions of the ellipse that touches the farthest sides.
    private func gradientEllipse(around fractions: Point) -> Affine {
        let offset = (pointwiseMax(.zero, pointwiseMin(fractions, .one)) - 0.5) * bounds.size
        let doubleReach = bounds.size + 2 * pointwiseMax(offset, -offset)
        return Affine(scale: doubleReach * 0.5.squareRoot(), translation: bounds.centre + offset)
    }
}

extension Paint.Gradient {
    /// Without one stop for each colour, the colours are evenly spaced.
    fileprivate func raster(_ kind: CardPressRaster.Gradient.Kind) -> CardPressRaster.Gradient {
        var positions = stops ?? []
        if positions.count != colors.count {
            positions = colors.indices.map { Double($0) / Double(max(1, colors.count - 1)) }
        }
        let placed = zip(positions, colors).map {
            CardPressRaster.Gradient.Stop(position: $0.clamped(0, 1), color: $1.pixel)
        }
        return CardPressRaster.Gradient(stops: placed, kind: kind, isDithered: dithers)
    }
}
