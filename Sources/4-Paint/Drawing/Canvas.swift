import CardPressGeometry
import CardPressModel
import CardPressScene
import CardPressSupport

/// How large a card is drawn. It is drawn anew at that size, so it is sharp.
@nonexhaustive public enum PictureSize: Sendable, Equatable {
    /// A multiple of the card's own size.
    case scale(Double)
    /// So many pixels wide, bleed included.
    case width(Int)

    /// The widths that a picture can have.
    public static let widths: ClosedRange<Int> = 1...Limit.canvasSide

    fileprivate func requireAboveZero() throws {
        switch self {
        case .scale(let factor) where !(factor > 0):
            throw Failure(.invalidOption, "the scale is \(factor.plain)", hint: "use a number above 0")
        case .width(let width) where width < 1:
            throw Failure(.invalidOption, "the width is \(width) px", hint: "use 1 or more")
        case .scale, .width:
            break
        }
    }
}

/// The pixels that a card is drawn on, and where the card lies among them.
package struct Canvas: Sendable {
    /// Pixels for each card unit.
    package let scale: Double
    /// The whole picture, bleed included.
    package private(set) var pixels: PixelRect
    /// The trimmed card. It lies on whole pixels, so an odd pixel of bleed goes right and down.
    package private(set) var trim: Rect
    /// What the background spans: the whole picture, and beyond it any of the card's own bleed that is cropped.
    private(set) var art: Rect
    /// Pixels for each inch of the card.
    package let dpi: Double
    package private(set) var rotation: PictureRotation = .upright
    /// From the pixels of the upright canvas to these.
    package private(set) var turn: Affine = Affine()

    /// It is upright. A wanted width is the one that it will have after `rotation`.
    package init(_ metrics: CardMetrics, scale wanted: PictureSize, rotation: PictureRotation = .upright) throws {
        try wanted.requireAboveZero()
        scale =
            switch wanted {
            case .scale(let factor): factor
            case .width(let width): Double(width) / metrics.size(withBleed: metrics.bleed).turned(by: rotation).x
            }
        dpi = metrics.dpi * scale

        let picture = Extent(metrics, bleed: metrics.bleed, scale: scale)
        let size = picture.size
        guard scale > 0, all(size .<= Double(Limit.canvasSide)), size.x * size.y <= Double(Limit.canvasPixels) else {
            throw Limit.canvasTooLarge(width: size.x, height: size.y)
        }
        pixels = PixelRect(width: Int(size.x), height: Int(size.y))
        trim = picture.trim

        let uncropped = Extent(metrics, bleed: metrics.artBleed, scale: scale)
        let corner = trim.low - uncropped.trim.low
        art = Rect(low: corner, high: corner + uncropped.size)
    }

    /// From card units to pixels.
    package var transform: Affine {
        let upright = Affine(scale: Point(repeating: scale))
        return Affine(degrees: Double(rotation.rawValue), translation: trim.centre) * upright
    }

    /// The same card with no bleed at all, so that art of no size covers just the trim.
    package var trimmed: Canvas {
        var trimmed = self
        trimmed.pixels = PixelRect(width: Int(trim.size.x), height: Int(trim.size.y))
        trimmed.trim = trimmed.pixels.rect
        trimmed.art = trimmed.trim
        return trimmed
    }

    /// The same pixels, on which art of no size covers just the trim.
    var withBareBleed: Canvas {
        var bare = self
        bare.art = trim
        return bare
    }

    /// How many pixels a document gives, along each of these, to sharp things that it holds as pictures.
    package var fineDensity: Double {
        let doubled = pixels.rect.size * 2
        return doubled.max() <= Double(Limit.canvasSide) && doubled.x * doubled.y <= Double(Limit.canvasPixels) ? 2 : 1
    }

    /// This one must be upright.
    package func turned(by rotation: PictureRotation) -> Canvas {
        let size = pixels.rect.size.turned(by: rotation)
        let aboutCentre = Affine(degrees: Double(rotation.rawValue), translation: size / 2)

        var turned = self
        turned.rotation = rotation
        turned.turn = aboutCentre * Affine(translation: -pixels.rect.centre)
        turned.pixels = PixelRect(width: Int(size.x), height: Int(size.y))
        turned.trim = trim.mapped(by: turned.turn)
        turned.art = art.mapped(by: turned.turn)
        return turned
    }

    /// What art of no size covers, in card units.
    package var bleedBox: Rect {
        art.mapped(by: transform.inverse)
    }
}

/// The pixels that a card takes with some bleed, counted from their top left corner.
private struct Extent {
    let size: Point
    let trim: Rect

    init(_ metrics: CardMetrics, bleed: Double, scale: Double) {
        size = pointwiseMax((metrics.size(withBleed: bleed) * scale).nearestWhole, .one)
        let trimSize = bleed == 0 ? size : pointwiseMin(size, (metrics.size * scale).nearestWhole)
        let corner = ((size - trimSize) / 2).rounded(.down)
        trim = Rect(low: corner, high: corner + trimSize)
    }
}

extension CardMetrics {
    /// In whole card units.
    fileprivate func size(withBleed bleed: Double) -> Point { (size + 2 * bleed).nearestWhole }
}

extension Point {
    /// For a size.
    package func turned(by rotation: PictureRotation) -> Point { rotation.isSideways ? Point(y, x) : self }

    fileprivate var nearestWhole: Point { rounded(.toNearestOrAwayFromZero) }
}
