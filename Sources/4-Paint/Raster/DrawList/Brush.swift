import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// What a figure is filled with. Each map leads from the brush's own space to the canvas.
package enum Brush: Sendable {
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

    func add(to digest: inout Digest.Builder) {
        switch self {
        case .color(let color):
            digest.add(Int(color))
        case .gradient(let gradient, let map):
            digest.add(gradient.kind == .radial ? "radial" : "linear")
            digest.add(gradient.isDithered)
            digest.add(map)
            for stop in gradient.stops {
                digest.add(stop.position)
                digest.add(Int(stop.color))
            }
        case .picture(let picture, let map):
            digest.add("picture")
            digest.add(picture.digest)
            picture.sampling.add(to: &digest)
            digest.add(map)
        case .replacing(let brush):
            digest.add("replacing")
            brush.add(to: &digest)
        }
    }
}
