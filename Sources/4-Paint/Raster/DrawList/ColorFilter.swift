import CardPressGeometry
import CardPressPixels
import CardPressSupport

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
