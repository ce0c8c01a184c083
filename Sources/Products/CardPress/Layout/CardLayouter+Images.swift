import CardModel
import Geometry
import Raster

extension CardLayouter {
    func items(for element: ImageElement, in box: Box, border: Border?) throws -> [DrawItem] {
        guard let source = element.image else { return [] }
        let image = try renderer.images.image(source, folder: card.folder)
        guard box.size.min() > 1e-9 else { return [] }
        let ratios = box.size / image.size
        let scale =
            element.contentMode == .stretch
            ? ratios : Point(repeating: element.contentMode == .fit ? ratios.min() : ratios.max())
        let (size, visible) = (image.size * scale, pointwiseMin(box.size, image.size * scale))
        let (wanted, slack) = ((0.5 - element.focus) * size, (size - visible) / 2)
        let shift = Point(wanted.x.clamped(-slack.x, slack.x), wanted.y.clamped(-slack.y, slack.y))
        let mirror = Point(
            element.flip == .horizontal || element.flip == .both ? -1 : 1,
            element.flip == .vertical || element.flip == .both ? -1 : 1)
        let frame = element.frame ?? .rectangle
        let outline = frame.outline(
            size: visible, cornerRadius: element.cornerRadius.map(metrics.pixels),
            anchorsTopLeft: element.anchorsPolygonsTopLeft)
        return framed(
            image.ink(placedBy: box.map * Affine(scale: scale * mirror, translation: shift * mirror)), by: outline,
            in: Rect(centred: visible), map: box.map,
            // A wide heart's lobes rise above the picture.
            border: border, isCropped: frame == .heart && visible.x > visible.y)
    }
}
