import CardFormats
import CardModel
import Support
import TextFormats

/// What there is to say of a card after a run, apart from its pictures.
package struct CardSummary: Sendable {
    /// What its pictures are called.
    package let name: String
    /// What people call it.
    package let title: String
    package let location: Diagnostic.Location
    package let tags: [String]
    package let copies: Int
    package var diagnostics: [Diagnostic] = []

    package var hasFailed: Bool { diagnostics.hasErrors }

    init(_ entry: DeckEntry, front: Card?) {
        name = entry.outputName(for: front)
        title = front?.name.flatMap { $0.trimmed.isEmpty ? nil : $0.trimmed } ?? name
        (location, tags, copies) = (entry.source.location, front?.tags ?? [], front?.count ?? 1)
    }
}

/// A card of a deck, read and laid out.
package struct PreparedCard: Sendable {
    package struct Face: Sendable {
        package let side: Side
        package let name: String
        package let layout: Layout
    }

    package var summary: CardSummary
    package private(set) var faces: [Face] = []
    private let cards: [Card]
    private let renderer: Renderer

    /// `options` gives those for each side, where they are not the renderer's.
    init(
        _ entry: DeckEntry, sides wanted: [Side], renderer: Renderer,
        options: (Card) throws -> Renderer.Options? = { _ in nil }
    ) {
        let sides = entry.source.read(false)
        (summary, cards, self.renderer) = (CardSummary(entry, front: sides.front), sides.cards, renderer)
        var diagnostics = sides.diagnostics
        for side in wanted {
            guard let card = side == .front ? sides.front : sides.back else { continue }
            do {
                let layout = try renderer.layOut(card, options: options(card))
                faces.append(Face(side: side, name: summary.name + side.suffix, layout: layout))
                diagnostics += layout.diagnostics
            } catch { diagnostics += Diagnostic.all(in: error, at: summary.location) }
        }
        summary.diagnostics =
            renderer.finalised(entry.shared, card: nil)
            + renderer.finalised(diagnostics, card: sides.front == nil ? nil : summary.title)
    }

    /// `body` for each face; nothing if the card has failed, or fails now.
    mutating func draw<Output>(_ body: (Face) throws -> Output) -> [Output] {
        guard !summary.hasFailed else { return [] }
        do { return try faces.map(body) } catch {
            let found =
                error is DamagedImage
                ? renderer.diagnostics(for: error, in: cards) : Diagnostic.all(in: error, at: summary.location)
            summary.diagnostics += renderer.finalised(found, card: summary.title)
            return []
        }
    }

    mutating func warn(_ failure: Failure) {
        summary.diagnostics += renderer.finalised(
            [Diagnostic(failure, severity: .warning, at: summary.location)], card: summary.title)
    }

    /// Finds the damage that only decoding shows.
    mutating func verifyImages() {
        summary.diagnostics += renderer.finalised(cards.flatMap(renderer.damagedImages), card: summary.title)
    }
}

extension Renderer {
    /// Reads and lays out each card, and decodes its images, but paints nothing.
    package func check(_ plan: Plan) -> Pipeline<PreparedCard> {
        plan.run(jobs: jobs) { [self] entry, _ in
            var card = PreparedCard(entry, sides: plan.selection.sides, renderer: self)
            card.verifyImages()
            return card
        }
    }
}
