import CardPressGeometry
import CardPressModel
import CardPressRaster
import CardPressScene

/// The lines that `--guides` draws over a card.
enum Guides {
    private static let boxColor = Color(hex: 0xFF00FF)
    private static let safeZoneColor = Color(hex: 0x0080FF)
    private static let trimColor = Color(hex: 0xFF0000)
    /// It lies on both sides of each line, which so shows on a card of its own colour.
    private static let casingColor = Color(hex: 0xFFFFFF)
    /// In pixels, at any scale.
    private static let lineRadius = 1.0
    private static let casingRadius = 2.0

    static func items(for elements: [DrawnElement], of scene: CardScene, on canvas: Canvas) -> [DrawItem] {
        let cut =
            switch scene.edge {
            case .rectangle: Figure.Piece(Outline(canvas.trim), Affine())
            case .token(let outline): Figure.Piece(outline, canvas.transform)
            }
        let inset = (canvas.dpi * Preflight.safeInches).rounded()

        func lines(radius: Double, color: (Color) -> Color) -> [DrawItem] {
            let boxes = elements.map {
                line(along: Figure.Piece(Outline($0.placed.box), $0.transform), radius: radius, color: color(boxColor))
            }
            let safeZone = line(inside: cut, by: inset, radius: radius, color: color(safeZoneColor))
            return boxes + [safeZone, line(along: cut, radius: radius, color: color(trimColor))]
        }
        return lines(radius: casingRadius) { _ in casingColor } + lines(radius: lineRadius) { $0 }
    }

    private static func line(along piece: Figure.Piece, radius: Double, color: Color) -> DrawItem {
        DrawItem(.fill(Figure([piece], strokeRadius: radius, isFilled: false), .color(color.pixel)))
    }

    /// The inner rim of a wide stroke, which keeps its distance from an outline of any shape.
    private static func line(inside piece: Figure.Piece, by inset: Double, radius: Double, color: Color) -> DrawItem {
        let band = line(along: piece, radius: inset + radius, color: color)
        let hollow = Figure([piece], strokeRadius: inset - radius, isFilled: false)
        let erasers = [
            DrawItem(.fill(hollow, .replacing(.color(0)))), DrawItem(.clip(Figure([piece]), area: band.bounds)),
        ]
        return DrawItem(.group([band] + erasers, opacity: .max))
    }
}
