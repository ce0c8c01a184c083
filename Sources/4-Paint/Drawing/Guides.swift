import CardModel
import Geometry
import Raster
import Scene

/// The lines that `--guides` draws over a card.
enum Guides {
    private static let boxColor = Color(hex: 0xFF00FF)
    private static let safeZoneColor = Color(hex: 0x0080FF)
    private static let trimColor = Color(hex: 0xFF0000)
    /// In inches from the trim.
    private static let safeZoneInset = 0.125
    /// In pixels, at any scale.
    private static let strokeRadius = 1.0

    static func items(for elements: [DrawnElement], on canvas: Canvas) -> [DrawItem] {
        let boxes = elements.map { line(around: $0.placed.box, transform: $0.transform, color: boxColor) }
        let safeZone = canvas.trim.grown(by: -(canvas.dpi * safeZoneInset).rounded())
        return boxes + [line(around: safeZone, color: safeZoneColor), line(around: canvas.trim, color: trimColor)]
    }

    private static func line(around rect: Rect, transform: Affine = Affine(), color: Color) -> DrawItem {
        let figure = Figure([Figure.Piece(Outline(rect), transform)], strokeRadius: strokeRadius, isFilled: false)
        return DrawItem(.fill(figure, .color(color.pixel)))
    }
}
