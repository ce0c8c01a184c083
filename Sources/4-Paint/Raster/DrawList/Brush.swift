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

    package var isReplacing: Bool {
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
            let positions = gradient.stops.map(\.position)
            let colors = gradient.stops.map { Int($0.color) }
            digest.add(
                Digest(combining: "gradient", gradient.kind == .radial, gradient.isDithered, positions, colors, map))
        case .picture(let picture, let map):
            digest.add(Digest(combining: "picture", picture.digest, picture.sampling, map))
        case .replacing(let brush): digest.add(Digest(combining: "replacing", brush))
        }
    }
}

/// Colours along a line or a radius.
package struct Gradient: Sendable {
    package enum Kind: Sendable {
        /// It runs along x, from 0 to 1.
        case linear
        /// It runs from the origin to the unit circle.
        case radial
    }

    /// The colour at one point of the way.
    package struct Stop: Sendable {
        /// From 0 at the start to 1 at the end.
        package let position: Double
        package let color: Pixel

        package init(position: Double, color: Pixel) {
            self.position = position
            self.color = color
        }
    }

    /// In order of position. The first and last colours go on beyond their stops.
    package let stops: [Stop]
    package let kind: Kind
    /// Whether a pattern of neighbouring levels stands for the colours between them.
    package let isDithered: Bool

    package init(stops: [Stop], kind: Kind, isDithered: Bool = false) {
        self.stops = stops
        self.kind = kind
        self.isDithered = isDithered
    }

    /// Colours at even steps, mixed premultiplied as CSS does. Each channel is in 256ths of a level.
    func table(count: Int) -> [WidePixel] {
        var nextStop = 0
        return (0..<count).map { index in
            let position = Double(index) / Double(count - 1)
            while nextStop < stops.count, stops[nextStop].position <= position {
                nextStop += 1
            }
            return color(at: position, before: nextStop)
        }
    }

    /// `nextStop` is the first stop that lies beyond `position`.
    private func color(at position: Double, before nextStop: Int) -> WidePixel {
        guard nextStop > 0 else { return WidePixel(whole: stops.first?.color ?? 0) }
        let from = stops[nextStop - 1]
        guard nextStop < stops.count else { return WidePixel(whole: from.color) }
        let to = stops[nextStop]

        let fraction = (position - from.position) / (to.position - from.position)
        let whole = WidePixel.fullWeight
        let weight = Int(fraction * Double(whole), within: 0...whole)
        return WidePixel.mix(from.color, to.color, weight: UInt64(weight), outOf: UInt64(whole))
    }
}

/// A change to each pixel that needs none of its neighbours. A clear pixel stays clear.
package enum ColorFilter: Sendable {
    /// Black becomes `dark` and white becomes `light`. Other colours are mixed from the two by their lightness.
    case duotone(dark: Pixel, light: Pixel)
    /// The brush, through each pixel's alpha.
    case tint(Brush)
    case adjustment(ColorAdjustment)

    var keepsAlpha: Bool {
        switch self {
        case .duotone(let dark, let light): dark.isOpaque && light.isOpaque
        case .tint(let brush): brush.isOpaque
        case .adjustment: true
        }
    }

    var digest: Digest {
        switch self {
        case .duotone(let dark, let light): Digest(combining: "duotone", Int(dark), Int(light))
        case .tint(let brush): Digest(combining: "tint", brush)
        case .adjustment(let by): Digest(combining: "adjustment", by.saturation, by.brightness, by.contrast)
        }
    }

    func mapped(by map: Affine) -> ColorFilter {
        guard case .tint(let brush) = self else { return self }
        return .tint(brush.mapped(by: map))
    }
}

/// CSS's `saturate()`, `brightness()` and `contrast()`, in that order. A factor of 1 changes nothing.
package struct ColorAdjustment: Sendable, Equatable {
    /// Beyond this, one level of difference spans all the levels.
    private static let largestFactor = 256.0

    let saturation: Double
    let brightness: Double
    let contrast: Double

    /// Any number will do: a factor that is negative, or is not a number, counts as 0.
    package init(saturation: Double = 1, brightness: Double = 1, contrast: Double = 1) {
        self.saturation = saturation.clamped(0, Self.largestFactor)
        self.brightness = brightness.clamped(0, Self.largestFactor)
        self.contrast = contrast.clamped(0, Self.largestFactor)
    }
}
