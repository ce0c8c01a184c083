import CardModel
import Support

/// Something made of a whole deck. Cards are drawn on all cores and added in order.
package protocol Sheet {
    associatedtype Piece: Sendable

    /// Draws one card. It is called on any thread.
    var drawer: @Sendable (DeckEntry, _ jobs: Int) -> (CardSummary, [(side: Side, piece: Piece)]) { get }
    mutating func add(_ card: CardSummary, pieces: [(side: Side, piece: Piece)]) throws
    /// Returns the files written.
    mutating func finish() throws -> [String]
}

extension Sheet {
    /// A card that fails is left out. `each` hears of every card, and ends the run with nothing more written by throwing.
    package mutating func make(from plan: Plan, jobs: Int, each: (CardSummary) throws -> Void) throws -> [String] {
        for (card, pieces) in plan.run(jobs: jobs, lead: 2, drawer) {
            try each(card)
            if !pieces.isEmpty, card.copies > 0 { try add(card, pieces: pieces) }
        }
        return try finish()
    }
}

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

extension Failure {
    static let emptySheet: Failure = Failure(
        "there is no card to put on the sheet", mend: "check the messages, the counts, --only and --side")
}
