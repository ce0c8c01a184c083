import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// What a figure is filled with. Each map leads from the brush's own space to the canvas.
package enum Brush: Sendable, Digestible {
    case color(Pixel)
    // These are boxed because they are large, and every draw item would be as slow to copy as they are.
    indirect case gradient(Gradient, Affine)
    indirect case picture(Picture, Affine)
    /// Takes the place of what a group has painted so far, which therefore does not show through it.
    indirect case replacing(Brush)

    package var isOpaque: Bool {
        switch self {
        case .color(let color): color.isOpaque
        case .gradient(let gradient, _): gradient.stops.allSatisfy(\.color.isOpaque)
        case .picture(let picture, _): picture.isOpaque
        case .replacing(let brush): brush.isOpaque
        }
    }

    var isReplacing: Bool {
        guard case .replacing = self else { return false }
        return true
    }

    func mapped(by outer: Affine) -> Brush {
        switch self {
        case .color: self
        case .gradient(let gradient, let map): .gradient(gradient, outer * map)
        case .picture(let picture, let map): .picture(picture, outer * map)
        case .replacing(let brush): .replacing(brush.mapped(by: outer))
        }
    }

    package func add(to digest: inout Digest.Builder) {
        switch self {
        case .color(let color): digest.add(Int(color))
        case .gradient(let gradient, let map):
            let (positions, colors) = (gradient.stops.map(\.position), gradient.stops.map { Int($0.color) })
            digest.add(
                Digest(combining: "gradient", gradient.kind == .radial, gradient.isDithered, positions, colors, map))
        case .picture(let picture, let map):
            digest.add(Digest(combining: "picture", picture.digest, picture.sampling, map))
        case .replacing(let brush): digest.add(Digest(combining: "replacing", brush))
        }
    }
}
