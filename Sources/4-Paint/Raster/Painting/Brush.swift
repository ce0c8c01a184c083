import Geometry
import Pixels
import Support

/// Colours along a line or a radius.
package struct Gradient: Sendable {
    package let stops: [(place: Double, color: Pixel)]
    /// A linear gradient runs along x from 0 to 1, a radial one from the origin to the unit circle.
    package let isRadial: Bool

    package init(stops: [(place: Double, color: Pixel)], isRadial: Bool) {
        self.stops = stops
        self.isRadial = isRadial
    }

    /// Colours at even steps, mixed premultiplied as CSS does.
    func table(count: Int) -> [Pixel] {
        var next = 0
        return (0..<count).map { index in
            let place = Double(index) / Double(count - 1)
            while next < stops.count, stops[next].place <= place { next += 1 }
            guard next > 0, next < stops.count else { return (next == 0 ? stops.first : stops.last)?.color ?? 0 }
            let (from, to) = (stops[next - 1], stops[next])
            let part = UInt64(Int((place - from.place) / (to.place - from.place) * 256, within: 0...256))
            let wide =
                (spread(from.color) * (256 - part) + spread(to.color) * part + 0x0080_0080_0080_0080) >> 8
                & 0x00FF_00FF_00FF_00FF
            return Pixel(truncatingIfNeeded: wide | wide >> 24)
        }
    }
}

/// What a figure is filled with. Each map leads from the ink's own space to the canvas.
package enum Brush: Sendable {
    case color(Pixel)
    case gradient(Gradient, Affine)
    case picture(Picture, Affine)

    package var isOpaque: Bool {
        switch self {
        case .color(let color): color.isOpaque
        case .gradient(let gradient, _): gradient.stops.allSatisfy(\.color.isOpaque)
        case .picture(let picture, _): picture.isOpaque
        }
    }

    func mapped(by outer: Affine) -> Brush {
        switch self {
        case .color: self
        case .gradient(let gradient, let map): .gradient(gradient, outer * map)
        case .picture(let picture, let map): .picture(picture, outer * map)
        }
    }

    func add(to digest: inout Digest.Builder) {
        switch self {
        case .color(let color): digest.add(Int(color))
        case .gradient(let gradient, let map):
            digest.add(gradient.isRadial ? -1 : -2)
            digest.add(map)
            for stop in gradient.stops { digest.add(Point(stop.place, Double(stop.color))) }
        case .picture(let picture, let map):
            digest.add(-3)
            digest.add(picture.digest)
            digest.add(map)
        }
    }
}
