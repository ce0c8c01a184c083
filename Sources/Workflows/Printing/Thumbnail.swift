import Batch
import CardModel
import Drawing
import Rendering
import Scene
import Support
import TextFormats

/// A card drawn small, to be placed on a larger one.
package struct Thumbnail: Sendable {
    let png: [UInt8]
    let width: Int
    let height: Int

    /// Draws each side of a card without its bleed, at the largest size that `room` allows for its own.
    static func drawer(
        sides: [Side], engine: RenderEngine, room: @escaping @Sendable (_ size: SIMD2<Double>) -> SIMD2<Double>
    ) -> @Sendable (DeckEntry, RenderOptions) -> (CardSummary, [(side: Side, piece: Thumbnail)]) {
        { entry, options in
            var card = PreparedCard(entry, sides: sides, engine: engine, options: options) { options, card in
                options.bleed = 0
                guard let canvas = try? Canvas(CardMetrics(card, bleed: 0), scale: options.scale) else { return }
                let size = canvas.pixels.rect.size
                options.scale = .width(Int(size.x * (room(size) / size).min(), within: 1...Limit.canvasSide))
            }
            let pieces = card.draw { face in
                (
                    face.side,
                    Thumbnail(
                        png: try engine.file(of: face.layout.drawing, as: .png, options: options).flatMap { $0 },
                        width: face.layout.drawing.list.width, height: face.layout.drawing.list.height)
                )
            }
            return (card.summary, pieces)
        }
    }

    /// An element that shows it in a box, by the box's top-left corner.
    func element(x: Int, y: Int, width: Int, height: Int) -> Element {
        Element(
            .image(ImageElement(.bytes(png))), transform: Transform(position: Pair(x, y), size: Pair(width, height)))
    }
}

extension Pair {
    init(_ x: Int, _ y: Int) { self.init(.pixels(Double(x)), .pixels(Double(y))) }
}

extension RenderEngine {
    /// Writes a picture made of others, untouched by the options that were meant for those.
    func writeSheet(_ elements: [Element], size: Pair, background: Color, to path: String, options: RenderOptions)
        throws
    {
        let card = Card(
            size: CardSize(width: size.x, height: size.y), background: .color(background), elements: elements)
        let layout = try layOut(card, options: RenderOptions())
        guard !layout.diagnostics.hasErrors else { throw CardError(layout.diagnostics) }
        let isJPEG = ["jpg", "jpeg"].contains(FilePath.suffix(of: path))
        try OutputFile.write(
            file(
                of: layout.drawing, as: isJPEG ? .jpeg(quality: PictureFormat.standardJPEGQuality) : .png,
                options: options), to: path)
    }
}
