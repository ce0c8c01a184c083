import CardPressCodecs
import CardPressPixels

/// A strip's pixels, and the place for its rows as PNG stores them.
struct StripRows {
    let header: PNGHeader
    /// Room for `keptRows` rows. If the strip has more, each takes the place of the oldest.
    let kept: PixelPointer
    let keptRows: Int
    let filtered: UnsafeMutablePointer<UInt8>

    var filteredSize: Int { header.filteredRowSize * header.height }

    func pixels(y: Int) -> PixelPointer {
        kept + y % keptRows * header.width
    }

    /// Filters the rows, or only some, into the start of `filtered`.
    func apply(_ filter: PNGFilter, to rows: Range<Int>? = nil) {
        for (place, y) in (rows ?? 0..<header.height).enumerated() {
            apply(filter, toRow: y, at: place)
        }
    }

    /// `place` counts the rows of `filtered`.
    func apply(_ filter: PNGFilter, toRow y: Int, at place: Int) {
        // The first row cannot look above itself.
        let filter = y == 0 && filter != .none ? .sub : filter
        filter.write(
            pixels(y: y),
            above: pixels(y: max(0, y - 1)),
            width: header.width,
            hasAlpha: header.colorType.hasAlpha,
            to: filtered + place * header.filteredRowSize)
    }
}
