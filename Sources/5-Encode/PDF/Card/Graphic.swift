import CardPressDrawing
import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressRaster
import CardPressSupport

/// Something that PDF can say, in the pixels of a card's canvas.
enum Graphic: Sendable {
    case shape(Figure, Ink)
    /// A letter that is not plain shows nothing, but can still be copied.
    case text([Letter], Ink)
    /// The map leads from the unit square, with the top left of the image at its origin.
    case image(SharedImage, Affine)
    /// The figure has no stroke.
    case clipped([Graphic], to: Figure)
    indirect case group(TransparencyGroup)
}

/// Graphics that are laid down as one (ISO 32000-1, 11.4).
struct TransparencyGroup: Sendable {
    /// What lets the group through.
    enum Mask: Sendable {
        case alpha([Graphic])
        /// White lets it through, and where nothing is drawn it is hidden.
        case lightness([Graphic])
    }

    let graphics: [Graphic]
    /// Nothing shows outside them.
    let bounds: PixelRect
    var opacity: Double = 1
    var blendMode: BlendMode = .normal
    var mask: Mask?
}

/// An opaque paint.
enum Ink: Sendable {
    /// One grey, three lights or four inks, each from 0 to 1.
    typealias Channels = [Double]

    case plain(Channels)
    /// Black ink alone. If it overprints, the other plates are left as they are under it.
    case black(overprints: Bool)
    case gradient(Shading)
}

/// A gradient as PDF mixes it: channel by channel, with no alpha (8.7.4.5).
struct Shading: Sendable {
    /// A part of the way, along which the channels change evenly.
    struct Span: Sendable {
        let positions: Range<Double>
        let from: Ink.Channels
        let to: Ink.Channels
    }

    /// Our gradients mix premultiplied sRGB. So many spans follow that closely in any other terms.
    private static let spansPerCurve = 16
    /// A clear end takes the colour that is this far along the way from it.
    private static let nudge = 1e-4

    let isRadial: Bool
    /// From the gradient's own space to the canvas.
    let map: Affine
    /// They cover the way from 0 to 1, and none is empty.
    private(set) var spans: [Span] = []

    /// `channels` is given straight red, green, blue and alpha. It `isLinear` if it keeps the mixes of opaque colours.
    init(_ gradient: Gradient, map: Affine, isLinear: Bool = true, channels: (SIMD4<Double>) -> Ink.Channels) {
        isRadial = gradient.kind == .radial
        self.map = map

        let first = Gradient.Stop(position: 0, color: gradient.stops.first?.color ?? 0)
        let last = Gradient.Stop(position: 1, color: gradient.stops.last?.color ?? 0)
        let stops = [first] + gradient.stops + [last]
        for (from, to) in zip(stops, stops.dropFirst()) where from.position < to.position {
            func position(_ share: Double) -> Double { from.position + (to.position - from.position) * share }
            func color(_ share: Double) -> Ink.Channels {
                let inner = share.clamped(Self.nudge, 1 - Self.nudge)
                return channels((from.color.parts * (1 - inner) + to.color.parts * inner).straight)
            }

            let isEven = from.color == to.color || (isLinear && from.color.alphaChannel == to.color.alphaChannel)
            let count = isEven ? 1 : Self.spansPerCurve
            for step in 0..<count {
                let start = Double(step) / Double(count)
                let end = Double(step + 1) / Double(count)
                spans.append(Span(positions: position(start)..<position(end), from: color(start), to: color(end)))
            }
        }
    }
}

extension Pixel {
    /// Its four bytes, each from 0 to 1.
    var parts: SIMD4<Double> {
        SIMD4<Double>(SIMD4(redChannel, greenChannel, blueChannel, alphaChannel)) / 255
    }
}

/// As red, green, blue and alpha.
extension SIMD4<Double> {
    /// From premultiplied.
    var straight: Self { w > 0 ? Self(x / w, y / w, z / w, w) : self }

    var rgb: Ink.Channels { [x, y, z] }
}
