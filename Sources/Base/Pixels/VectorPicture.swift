import CardPressGeometry
import CardPressSupport

/// A drawing that has no pixels of its own. It makes a `Picture` for each size, angle and sub-pixel position at which it
/// is shown. Equal ones have equal digests wherever they lie, so the painter's caches draw each once.
package struct VectorPicture: Sendable {
    /// `map` leads from the drawing, with its top left corner at the origin, to the pixels.
    package typealias Draw = @Sendable (_ map: Affine, _ width: Int, _ height: Int) throws -> Pixmap

    /// The offset from the canvas's grid is rounded to this many parts of a pixel, so that pictures can be shared.
    private static let phasesPerPixel = 64.0
    /// Up to this many pixels it is drawn whole, however little of it shows.
    private static let mostWholePixels = 4 << 20
    /// Of a larger one, this many pixels are drawn around what shows, for blurs and shadows that reach in from there.
    private static let margin = 256.0

    /// Drawings with equal digests look the same.
    package let digest: Digest
    package let size: Point
    /// A filter comes out right only if it is drawn upright, and in one piece with what it spreads.
    package let hasFilters: Bool
    private let draw: Draw

    package init(digest: Digest, size: Point, hasFilters: Bool, draw: @escaping Draw) {
        self.digest = digest
        self.size = size
        self.hasFilters = hasFilters
        self.draw = draw
    }

    /// `map` leads from the drawing to the canvas. The picture lies on the canvas's own grid, so painting it blurs
    /// nothing, unless it has filters and is turned. Nil if it has no pixels near the part of the canvas that is
    /// `visible`.
    package func picture(placedBy map: Affine, visible: Rect) -> PlacedPicture? {
        guard hasFilters, map.xAxis != Point(abs(map.xAxis.x), 0) || map.yAxis != Point(0, abs(map.yAxis.y)) else {
            return pictureOnGrid(placedBy: map, visible: visible)
        }

        // Flips and quarter turns move whole pixels, so the fraction of a pixel goes into the drawing.
        var turn = Affine(xAxis: map.xAxis / map.scale.x, yAxis: map.yAxis / map.scale.y, translation: map.translation)
        var upright = Affine(scale: map.scale)
        if map.keepsAxes {
            turn.translation.round(.down)
            upright.translation = turn.inverse(map.translation)
        }
        return pictureOnGrid(placedBy: upright, visible: visible.mapped(by: turn.inverse)).map { placed in
            PlacedPicture(placed.picture, map: turn * placed.map)
        }
    }

    private func pictureOnGrid(placedBy map: Affine, visible: Rect) -> PlacedPicture? {
        let whole = PixelRect(around: Rect(high: size).mapped(by: Self.snapped(map)))
        let isLarge = whole.area > Self.mostWholePixels || max(whole.columns.count, whole.rows.count) > Limit.canvasSide
        return picture(placedBy: map, croppedTo: isLarge ? visible.grown(by: Self.margin) : whole.rect)
    }

    /// Only what lies in `crop` is drawn, which is a part of the canvas.
    package func picture(placedBy map: Affine, croppedTo crop: Rect) -> PlacedPicture? {
        var snapped = Self.snapped(map)
        let area = PixelRect(around: Rect(high: size).mapped(by: snapped)).clipped(to: PixelRect(around: crop))
        guard !area.isEmpty else { return nil }

        let corner = area.rect.low
        snapped.translation -= corner
        let picture = picture(map: snapped, width: area.columns.count, height: area.rows.count)
        return PlacedPicture(picture, map: Affine(translation: corner))
    }

    /// Upright, and stretched to fill the pixels. They are made fewer if they are more than a canvas may have.
    package func picture(width: Int, height: Int) -> Picture {
        let wanted = Point(Double(width), Double(height)).clamped(
            lowerBound: .one, upperBound: Point(repeating: Double(Limit.canvasSide)))
        let reduction = min(1, (Double(Limit.canvasPixels) / (wanted.x * wanted.y)).squareRoot())
        let sides = (wanted * reduction).rounded(.down)
        return picture(map: Affine(scale: sides / size), width: Int(sides.x), height: Int(sides.y))
    }

    /// Tiles that `map` lays from the drawing to the canvas, for the part of that which is `visible`. Nil if one tile
    /// is small, or smaller than that part, and so is better drawn whole and repeated.
    package func largeTiles(placedBy map: Affine, visible: Rect) -> PlacedPicture? {
        let sides = pointwiseMax((size * map.scale).rounded(.toNearestOrEven), .one)
        let toCanvas = map * Affine(scale: size / sides)
        let window = PixelRect(around: visible.mapped(by: toCanvas.inverse).grown(by: 1))
        guard sides.x * sides.y > Double(max(Self.mostWholePixels, window.area)), !window.isEmpty,
            sides.min() >= Self.margin, max(window.columns.count, window.rows.count) <= Limit.canvasSide
        else { return nil }

        let key = Digest(combining: digest, sides, window)
        let picture = Picture(
            digest: key, width: window.columns.count, height: window.rows.count, isOpaque: false, mostReduction: 1,
            origin: .drawing
        ) { _ in (try tiles(of: sides, in: window), Affine()) }
        return PlacedPicture(picture, map: toCanvas * Affine(translation: window.rect.low))
    }

    /// Of each tile, only what lies in the window is drawn. The first one's corner is at the origin.
    private func tiles(of sides: Point, in window: PixelRect) throws -> Pixmap {
        let pixmap = try Pixmap(width: window.columns.count, height: window.rows.count)
        pixmap.pixels.update(repeating: 0, count: pixmap.count)
        let first = (window.rect.low / sides).rounded(.down) * sides
        let reach = window.rect.grown(by: hasFilters ? Self.margin : 0)
        for top in stride(from: first.y, to: window.rect.high.y, by: sides.y) {
            for left in stride(from: first.x, to: window.rect.high.x, by: sides.x) {
                let tile = Rect(corner: [left, top], size: sides)
                let drawn = PixelRect(around: tile.clipped(to: reach))
                let shown = drawn.clipped(to: window)
                guard !shown.isEmpty else { continue }

                let map = Affine(scale: sides / size, translation: tile.low - drawn.rect.low)
                let piece = try draw(map, drawn.columns.count, drawn.rows.count)
                for y in shown.rows {
                    let from =
                        piece.row(y - drawn.rows.lowerBound) + shown.columns.lowerBound - drawn.columns.lowerBound
                    let to =
                        pixmap.row(y - window.rows.lowerBound) + shown.columns.lowerBound - window.columns.lowerBound
                    to.update(from: from, count: shown.columns.count)
                }
            }
        }
        return pixmap
    }

    private static func snapped(_ map: Affine) -> Affine {
        var snapped = map
        snapped.translation = (map.translation * phasesPerPixel).rounded(.toNearestOrEven) / phasesPerPixel
        return snapped
    }

    private func picture(map: Affine, width: Int, height: Int) -> Picture {
        // Adding zero makes -0 into 0, which has other bits.
        let key = Digest(combining: digest, map.xAxis + 0, map.yAxis + 0, map.translation + 0, width, height)
        return Picture(digest: key, width: width, height: height, isOpaque: false, mostReduction: 1, origin: .drawing) {
            [draw] _ in
            (try draw(map, width, height), Affine())
        }
    }
}
