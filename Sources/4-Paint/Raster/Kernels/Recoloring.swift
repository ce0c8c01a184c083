internal import CardPressCKernels
import CardPressPixels

/// All of these work on premultiplied colours as they are, so a soft edge changes just as the inside does.
extension Kernels {
    /// Mixes `dark` and `light` by each pixel's lightness, and keeps its alpha as a factor.
    package func duotone(_ pixels: PixelPointer, count: Int, dark: Pixel, light: Pixel) {
        let done = usesAVX2 ? cp_duotone(pixels, count, dark, light) : 0
        for index in done..<count {
            let pixel = pixels[index]
            let lightness = min(Luma.of(pixel), pixel.alphaChannel)
            pixels[index] = dark.scaled(by: pixel.alphaChannel &- lightness) &+ light.scaled(by: lightness)
        }
    }

    /// Scales each of `colors` by the alpha of its partner in `stencil`. `out` may be either of them.
    package func fade(
        _ colors: UnsafePointer<Pixel>, by stencil: UnsafePointer<Pixel>, into out: PixelPointer, count: Int
    ) {
        let done = usesAVX2 ? cp_fade(out, count, colors, stencil) : 0
        for index in done..<count {
            out[index] = colors[index].scaled(by: stencil[index].alphaChannel)
        }
    }

    /// As in CSS, a colour that one step takes out of range is brought back before the next.
    package func adjust(_ pixels: PixelPointer, count: Int, by adjustment: ColorAdjustment) {
        let saturation = Factor(adjustment.saturation)
        let brightness = Factor(adjustment.brightness)
        let contrast = Factor(adjustment.contrast)

        let done = usesAVX2 ? cp_adjust(pixels, count, saturation.value, brightness.value, contrast.value) : 0
        for index in done..<count {
            let pixel = pixels[index]
            guard pixel != 0 else { continue }
            let white = Int(pixel.alphaChannel) &<< Luma.fractionBits
            let grey = Int(Luma.unrounded(of: pixel))

            @inline(__always)
            func adjusted(_ channel: UInt32) -> UInt32 {
                var level = Int(channel) &<< Luma.fractionBits
                level = saturation.stretch(level, from: grey, upTo: white)
                level = brightness.stretch(level, from: 0, upTo: white)
                level = contrast.stretch(level, from: white &>> 1, upTo: white)
                return Luma.rounded(UInt32(truncatingIfNeeded: level))
            }
            pixels[index] = Pixel(
                red: adjusted(pixel.redChannel),
                green: adjusted(pixel.greenChannel),
                blue: adjusted(pixel.blueChannel),
                alpha: pixel.alphaChannel)
        }
    }
}

/// The grey that CSS's `saturate(0)` makes of a colour: 0.213 of its red, 0.715 of its green and 0.072 of its blue.
private enum Luma {
    static let fractionBits = 16

    /// They sum to exactly 1 in fixed point, so a grey is its own luma.
    private static let redWeight: UInt32 = 13_959
    private static let greenWeight: UInt32 = 46_858
    private static let blueWeight: UInt32 = 4_719

    @inline(__always)
    static func of(_ pixel: Pixel) -> UInt32 {
        rounded(unrounded(of: pixel))
    }

    @inline(__always)
    static func unrounded(of pixel: Pixel) -> UInt32 {
        pixel.redChannel &* redWeight &+ pixel.greenChannel &* greenWeight &+ pixel.blueChannel &* blueWeight
    }

    /// The whole level that is nearest to one in fixed point.
    @inline(__always)
    static func rounded(_ level: UInt32) -> UInt32 {
        (level &+ 1 &<< (fractionBits - 1)) &>> fractionBits
    }
}

/// One factor of a `ColorAdjustment`, in fixed point.
private struct Factor {
    private static let fractionBits = 16

    let value: Int32

    init(_ factor: Double) {
        value = Int32(factor * Double(1 << Self.fractionBits) + 0.5)
    }

    /// Multiplies a level's distance from `pivot`, and keeps the result between black and `white`.
    @inline(__always)
    func stretch(_ level: Int, from pivot: Int, upTo white: Int) -> Int {
        let distance = ((level &- pivot) &* Int(value)) &>> Self.fractionBits
        return max(0, min(pivot &+ distance, white))
    }
}
