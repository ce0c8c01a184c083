import CardModel
import Support
import TextFormats

/// A card drawn small, to be placed on a larger one.
package struct Thumbnail: Sendable {
    let png: [UInt8]
    let width: Int
    let height: Int

    /// Draws each side of a card without its bleed, at the largest size that `room` allows for its own.
    static func drawer(
        sides: [Side], renderer: Renderer, room: @escaping @Sendable (_ size: SIMD2<Double>) -> SIMD2<Double>
    ) -> @Sendable (DeckEntry, Int) -> (CardSummary, [(side: Side, piece: Thumbnail)]) {
        { entry, jobs in
            var card = PreparedCard(entry, sides: sides, renderer: renderer) { card in
                var options = renderer.options
                options.bleed = 0
                guard let metrics = try? Metrics(card, options: options) else { return options }
                let size = metrics.canvas.rect.size
                options.width = Int(size.x * (room(size) / size).min(), within: 1...Limit.canvasSide)
                return options
            }
            let pieces = card.draw { face in
                (
                    face.side,
                    Thumbnail(
                        png: try renderer.pngFile(face.layout, jobs: jobs).flatMap { $0 },
                        width: face.layout.list.width, height: face.layout.list.height)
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

extension Renderer {
    /// Writes a picture made of others, untouched by the options that were meant for those.
    func writeSheet(_ elements: [Element], size: Pair, background: Color, to path: String) throws {
        let card = Card(
            size: CardSize(width: size.x, height: size.y), background: .color(background), elements: elements)
        let layout = try layOut(card, options: Options())
        guard !layout.diagnostics.hasErrors else { throw CardError(layout.diagnostics) }
        let isJPEG = ["jpg", "jpeg"].contains(FilePath.suffix(of: path))
        try OutputFile.write(
            isJPEG ? [jpegFile(layout, quality: 90, jobs: jobs)] : pngFile(layout, jobs: jobs), to: path)
    }
}
