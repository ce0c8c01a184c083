import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressSupport

/// Makes a draw list into one item that shows its pixels rearranged. They are painted only if that item is.
package struct Repainter: Sendable {
    private static let degreesInQuarter = 90

    private let painter: Painter
    private let jobs: Int

    package init(painter: Painter, jobs: Int) {
        self.painter = painter
        self.jobs = jobs
    }

    /// `list` shows the trimmed card, and is mirrored into the canvas's bleed.
    func item(mirroring list: DrawList, over canvas: Canvas) -> DrawItem {
        let corner = canvas.trim.low
        return item(showing: list, on: canvas.pixels, as: Affine(translation: corner)) {
            try $0.mirrored(toFill: canvas.pixels, from: (Int(corner.x), Int(corner.y)))
        }
    }

    /// The same for the bleed alone, which has no items if there is none.
    func bleed(mirroring list: DrawList, over canvas: Canvas) -> [DrawItem] {
        guard canvas.trim != canvas.pixels.rect else { return [] }
        // It runs on under an opaque card, so that no seam shows between them.
        let hole = canvas.trim.grown(by: list.isOpaque ? -1 : 0)
        var frame = Path(polygon: canvas.pixels.rect.corners)
        frame.add(polygon: hole.corners)
        let clip = DrawItem(.clip(Figure(Outline(frame, isEvenOdd: true)), area: canvas.pixels))
        return [DrawItem(.group([item(mirroring: list, over: canvas), clip], opacity: .max))]
    }

    /// `canvas` is turned already.
    func item(turning list: DrawList, onto canvas: Canvas) -> DrawItem {
        item(showing: list, on: canvas.pixels, as: canvas.turn) {
            try $0.turned(quarters: canvas.rotation.rawValue / Self.degreesInQuarter)
        }
    }

    /// `map` says where the list's pixels go, and so tells one way of rearranging them from another.
    private func item(
        showing list: DrawList,
        on pixels: PixelRect,
        as map: Affine,
        rearrange: @escaping @Sendable (Pixmap) throws -> Pixmap
    ) -> DrawItem {
        let digest = Digest { digest in
            digest.add(list.digest)
            digest.add(map)
            digest.add(pixels.rect.size)
        }
        let picture = Picture(
            digest: digest,
            width: pixels.columns.count,
            height: pixels.rows.count,
            isOpaque: list.isOpaque,
            mostReduction: 1,
            origin: .card,
            load: { _ in (try rearrange(painter.pixmap(of: list, jobs: jobs)), Affine()) })
        return DrawItem(.fill(Figure(Outline(pixels.rect)), .picture(picture, Affine())))
    }
}
