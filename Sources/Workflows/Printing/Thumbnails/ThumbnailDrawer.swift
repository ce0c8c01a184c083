import CardPressBatch
import CardPressDrawing
import CardPressGeometry
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressScene
import CardPressSupport

/// Draws each side of a card as a thumbnail, which keeps the card's proportions.
package struct ThumbnailDrawer: CardDrawer {
    /// How large a thumbnail is, by a box in pixels.
    enum Sizing: Sendable {
        /// As large as the box allows.
        case fitting(Point)
        /// At the card's own size, unless the box is too small for that.
        case atMost(Point)

        fileprivate func room(for size: Point) -> Point {
            switch self {
            case .fitting(let box): box
            case .atMost(let box): pointwiseMin(size, box)
            }
        }
    }

    let sides: [Side]
    let sizing: Sizing
    let engine: RenderEngine

    package func draw(_ entry: DeckEntry, options: RenderOptions) -> DrawnCard<Thumbnail> {
        let card = PreparedCard(entry, sides: sides, engine: engine, options: options, adjust: trimAndScale)
        return DrawnCard(card) { face in
            let drawing = face.layout.drawing
            let pieces = try engine.file(of: drawing, as: .png, options: options)
            let card = face.layout.loaded.face.card
            return Thumbnail(
                png: pieces.flatMap { $0 }, width: drawing.list.width, height: drawing.list.height,
                frame: card.framePath == nil ? card.frame : nil)
        }
    }

    private func trimAndScale(in options: inout RenderOptions, for card: Card) {
        options.bleed = 0
        // Layout reports a card that cannot be measured.
        guard let canvas = try? Canvas(CardMetrics(card, bleed: 0), scale: options.scale, rotation: options.rotation)
        else { return }

        let size = canvas.pixels.rect.size.turned(by: options.rotation)
        let factor = (sizing.room(for: size) / size).min()
        options.scale = .width(Int(size.x * factor, within: 1...Limit.canvasSide))
    }
}
