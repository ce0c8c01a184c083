internal import CardPressCKernels
import CardPressModel
import CardPressPixels

extension Kernels {
    /// Lays a row of pixels over `out`, mixing their colours by `mode` as far as both are opaque.
    package func blend(_ out: PixelPointer, count: Int, source: UnsafePointer<Pixel>, mode: BlendMode, opacity: UInt8) {
        var done = 0
        if usesAVX2, opacity == .max, let twin = mode.twin { done = cp_blend_by_mode(out, count, source, twin) }

        let run = BlendRun(out: out + done, count: count - done, source: source + done, opacity: UInt32(opacity))
        // Each mode gets a loop of its own, with its formula inlined.
        switch mode {
        case .normal: run.mixChannels { $0.scaledSource }
        case .multiply: run.mixChannels { $0.multiply }
        case .screen: run.mixChannels { $0.screen }
        case .overlay: run.mixChannels { $0.swapped.hardLight }
        case .darken: run.mixChannels { min($0.scaledSource, $0.scaledBackdrop) }
        case .lighten: run.mixChannels { max($0.scaledSource, $0.scaledBackdrop) }
        case .colorDodge: run.mixChannels { $0.colorDodge }
        case .colorBurn: run.mixChannels { $0.colorBurn }
        case .hardLight: run.mixChannels { $0.hardLight }
        case .softLight: run.mixChannels { $0.softLight }
        case .difference: run.mixChannels { abs($0.scaledSource &- $0.scaledBackdrop) }
        case .exclusion: run.mixChannels { $0.screen &- $0.multiply }
        case .hue: run.mixColors { $0.source.withSaturation(of: $0.backdrop).withLuminosity(of: $0.backdrop) }
        case .saturation: run.mixColors { $0.backdrop.withSaturation(of: $0.source).withLuminosity(of: $0.backdrop) }
        case .color: run.mixColors { $0.source.withLuminosity(of: $0.backdrop) }
        case .luminosity: run.mixColors { $0.backdrop.withLuminosity(of: $0.source) }
        }
    }
}

extension BlendMode {
    /// Nil for those that divide, which vectors of integers cannot, and for `normal`, which is drawn as a plain group.
    fileprivate var twin: cp_blend_mode? {
        switch self {
        case .multiply: CP_MULTIPLY
        case .screen: CP_SCREEN
        case .overlay: CP_OVERLAY
        case .hardLight: CP_HARD_LIGHT
        case .darken: CP_DARKEN
        case .lighten: CP_LIGHTEN
        case .difference: CP_DIFFERENCE
        case .exclusion: CP_EXCLUSION
        case .normal, .colorDodge, .colorBurn, .softLight, .hue, .saturation, .color, .luminosity: nil
        }
    }
}

/// A row of pixels and the row that it is laid over.
private struct BlendRun {
    let out: PixelPointer
    let count: Int
    let source: UnsafePointer<Pixel>
    let opacity: UInt32

    /// For the separable modes, which treat each channel on its own.
    @inline(__always)
    func mixChannels(_ mix: (BlendChannel) -> Int) {
        mixColors { pair in
            BlendColor(red: mix(pair.red), green: mix(pair.green), blue: mix(pair.blue), white: pair.red.white)
        }
    }

    @inline(__always)
    func mixColors(_ mix: (BlendPair) -> BlendColor) {
        for index in 0..<count {
            let top = source[index]
            guard top != 0 else { continue }
            let bottom = out[index]
            let pair = BlendPair(source: top, backdrop: bottom)
            let blended = pair.composite(mix(pair))

            // The result is linear in the source's alpha, so fading it afterwards is the same, and rounds less.
            out[index] = opacity == 255 ? blended : blended.mixed(with: bottom, keeping: opacity)
        }
    }
}

/// A source pixel and the backdrop's pixel under it.
private struct BlendPair {
    let red: BlendChannel
    let green: BlendChannel
    let blue: BlendChannel

    @inline(__always)
    init(source: Pixel, backdrop: Pixel) {
        @inline(__always)
        func channel(_ top: UInt32, _ bottom: UInt32) -> BlendChannel {
            BlendChannel(
                source: Int(top),
                sourceAlpha: Int(source.alphaChannel),
                backdrop: Int(bottom),
                backdropAlpha: Int(backdrop.alphaChannel))
        }
        red = channel(source.redChannel, backdrop.redChannel)
        green = channel(source.greenChannel, backdrop.greenChannel)
        blue = channel(source.blueChannel, backdrop.blueChannel)
    }

    @inline(__always)
    var source: BlendColor {
        BlendColor(red: red.scaledSource, green: green.scaledSource, blue: blue.scaledSource, white: red.white)
    }

    @inline(__always)
    var backdrop: BlendColor {
        BlendColor(red: red.scaledBackdrop, green: green.scaledBackdrop, blue: blue.scaledBackdrop, white: red.white)
    }

    /// Shows `mixed` where both cover the pixel, and each one's own colour where it alone does.
    @inline(__always)
    func composite(_ mixed: BlendColor) -> Pixel {
        let alpha = (red.sourceAlpha &+ red.backdropAlpha) &* 255 &- red.white

        @inline(__always)
        func level(_ product: Int) -> UInt32 {
            (UInt32(truncatingIfNeeded: max(0, min(product, alpha))) &+ 127) / 255
        }
        return Pixel(
            red: level(red.unmixed &+ mixed.red),
            green: level(green.unmixed &+ mixed.green),
            blue: level(blue.unmixed &+ mixed.blue),
            alpha: level(alpha))
    }
}

/// One channel of a source pixel and of the backdrop under it, both premultiplied, with the separable blend modes of
/// section 10.1 of W3C's Compositing and Blending Level 1.
///
/// Compositing weighs a mode's result by the product of the two alphas. So each formula here gives a level from 0 to
/// that product, which is `white`, and nothing has to be unpremultiplied.
private struct BlendChannel {
    let source: Int
    let sourceAlpha: Int
    let backdrop: Int
    let backdropAlpha: Int

    @inline(__always) var white: Int { sourceAlpha &* backdropAlpha }
    /// From 0 to `white`.
    @inline(__always) var scaledSource: Int { source &* backdropAlpha }
    /// From 0 to `white`.
    @inline(__always) var scaledBackdrop: Int { backdrop &* sourceAlpha }

    /// What each gives where the other does not cover the pixel, in the same units.
    @inline(__always)
    var unmixed: Int { source &* (255 &- backdropAlpha) &+ backdrop &* (255 &- sourceAlpha) }

    @inline(__always)
    var swapped: BlendChannel {
        BlendChannel(source: backdrop, sourceAlpha: backdropAlpha, backdrop: source, backdropAlpha: sourceAlpha)
    }

    @inline(__always) var multiply: Int { source &* backdrop }
    @inline(__always) var screen: Int { scaledSource &+ scaledBackdrop &- multiply }

    @inline(__always)
    var hardLight: Int {
        2 &* source <= sourceAlpha ? 2 &* multiply : 2 &* screen &- white
    }

    @inline(__always)
    var colorDodge: Int {
        guard backdrop > 0 else { return 0 }
        guard source < sourceAlpha else { return white }
        return min(white, scaledBackdrop &* sourceAlpha / (sourceAlpha &- source))
    }

    @inline(__always)
    var colorBurn: Int {
        guard backdrop < backdropAlpha else { return white }
        guard source > 0 else { return 0 }
        return white &- min(white, (white &- scaledBackdrop) &* sourceAlpha / source)
    }

    /// It needs a square root, which IEEE 754 fixes to the last bit.
    @inline(__always)
    var softLight: Int {
        guard backdropAlpha > 0 else { return 0 }
        let level = Double(backdrop) / Double(backdropAlpha)
        // From -`white` for a black source to `white` for a white one.
        let strength = 2 &* scaledSource &- white

        let reach: Double
        if strength <= 0 {
            reach = level * (1 - level)
        } else if level <= 0.25 {
            reach = ((16 * level - 12) * level + 3) * level
        } else {
            reach = level.squareRoot() - level
        }
        return scaledBackdrop &+ Int(Double(strength) * reach)
    }
}

/// A colour whose levels run from 0 to `white`, with the steps of the non-separable blend modes in section 10.2 of
/// W3C's Compositing and Blending Level 1.
private struct BlendColor {
    let red: Int
    let green: Int
    let blue: Int
    let white: Int

    @inline(__always) private var lowest: Int { min(red, min(green, blue)) }
    @inline(__always) private var highest: Int { max(red, max(green, blue)) }
    @inline(__always) private var saturation: Int { highest &- lowest }
    @inline(__always) private var luminosity: Int { (30 &* red &+ 59 &* green &+ 11 &* blue) / 100 }

    /// The specification's `SetSat`.
    @inline(__always)
    func withSaturation(of other: BlendColor) -> BlendColor {
        guard saturation > 0 else { return map { _ in 0 } }
        return map { ($0 &- lowest) &* other.saturation / saturation }
    }

    /// The specification's `SetLum`.
    @inline(__always)
    func withLuminosity(of other: BlendColor) -> BlendColor {
        let grey = other.luminosity
        let rise = grey &- luminosity
        return map { $0 &+ rise }.clipped(towards: grey)
    }

    /// The specification's `ClipColor`. The levels span no more than `white`, so only one end can be out of range.
    @inline(__always)
    private func clipped(towards grey: Int) -> BlendColor {
        if lowest < 0 {
            return map { grey &+ ($0 &- grey) &* grey / (grey &- lowest) }
        }
        if highest > max(white, grey) {
            return map { grey &+ ($0 &- grey) &* (white &- grey) / (highest &- grey) }
        }
        return self
    }

    @inline(__always)
    private func map(_ change: (Int) -> Int) -> BlendColor {
        BlendColor(red: change(red), green: change(green), blue: change(blue), white: white)
    }
}
