import CardModel
import Geometry
import Raster
import Support

/// A card's measures. Card space has its origin at the trimmed card's centre, and pixels at scale 1 as units.
package struct Metrics: Sendable {
    package let dpi: Double
    package let scale: Double
    package let canvas: PixelRect
    /// The trimmed card, in canvas pixels.
    package let trim: Rect
    /// The trimmed card's size in card space.
    package let size: Point
    /// In card space, before rounding.
    package let exactSize: Point
    package let bleed: Double

    init(_ card: Card, options: Renderer.Options) throws {
        let (dpi, named) = (card.dpi ?? 300, card.size ?? .standard)
        guard named.width.unit != .percent, named.height.unit != .percent else {
            throw Failure("a card's size cannot be a percentage", hint: "use pixels, mm, in or a preset")
        }
        self.dpi = dpi
        exactSize = Point(named.width.inPixels(dpi: dpi, whole: 0), named.height.inPixels(dpi: dpi, whole: 0))
        size = exactSize.rounded(.toNearestOrAwayFromZero)
        bleed = (options.bleed ?? card.bleed ?? 0).inPixels(dpi: dpi, whole: size.min())
        guard dpi > 0, all(size .>= 1), bleed >= 0 else {
            throw Failure(
                "the card is \(exactSize.x.short(2)) × \(exactSize.y.short(2)) px with a bleed of \(bleed.short(2))",
                hint: "make each side at least 1 px")
        }
        let whole = (size + 2 * bleed).rounded(.toNearestOrAwayFromZero)
        scale = options.width.map { Double($0) / whole.x } ?? options.scale
        let pixels = pointwiseMax((whole * scale).rounded(.toNearestOrAwayFromZero), .one)
        guard scale > 0, all(pixels .<= Double(Limit.canvasSide)), pixels.x * pixels.y <= Double(Limit.canvasPixels)
        else {
            throw Failure(
                "the canvas would be \(pixels.x.plain) × \(pixels.y.plain) px, over the limit of 16,384 px a side and 100 megapixels",
                hint: "lower the size, dpi or scale")
        }
        canvas = PixelRect(width: Int(pixels.x), height: Int(pixels.y))
        let trimmed = bleed == 0 ? pixels : pointwiseMin(pixels, (size * scale).rounded(.toNearestOrAwayFromZero))
        let corner = ((pixels - trimmed) / 2).rounded(.down)
        trim = Rect(low: corner, high: corner + trimmed)
    }

    var toCanvas: Affine { Affine(scale: Point(repeating: scale), translation: trim.centre) }

    /// Lengths are bounded so that no product of them overflows.
    private func pixels(_ length: Length, whole: Double) -> Double {
        let value = length.inPixels(dpi: dpi, whole: whole)
        return value.isNaN ? 0 : value.clamped(-1e12, 1e12)
    }

    /// A length that has no axis and cannot be negative.
    func pixels(_ length: Length) -> Double { max(0, pixels(length, whole: size.min())) }

    func pixels(_ pair: Pair) -> Point { Point(pixels(pair.x, whole: size.x), pixels(pair.y, whole: size.y)) }

    func box(_ transform: Transform, includesBleed: Bool) -> Box {
        let usual = includesBleed ? canvas.rect.mapped(by: toCanvas.inverse) : Rect(centred: size)
        let extent = transform.size.map { pointwiseMax(pixels($0), .zero) } ?? usual.size
        let centre =
            transform.position.map { pixels($0) + (extent - size) / 2 } ?? pixels(transform.offset)
            + (transform.size == nil ? usual.centre : .zero)
        return Box(
            size: extent, rotation: transform.rotation,
            map: toCanvas * Affine(degrees: transform.rotation, translation: centre))
    }
}

/// An element's box. Its own space has the origin at its centre.
package struct Box: Sendable {
    package let size: Point
    package let rotation: Double
    /// From its own space to the canvas.
    package let map: Affine

    var rect: Rect { Rect(centred: size) }
}
