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
        var picture = Picture(
            digest: digest,
            width: pixels.columns.count,
            height: pixels.rows.count,
            isOpaque: list.isOpaque,
            mostReduction: 1,
            load: { _ in (try rearrange(painter.pixmap(of: list, jobs: jobs)), Affine()) })
        picture.isPainted = true
        return DrawItem(.fill(Figure(Outline(pixels.rect)), .picture(picture, Affine())))
    }
}
