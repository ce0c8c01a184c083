import CardPressModel
import CardPressRendering
import CardPressResolve

/// A card of a deck, resolved and with its files opened. That is enough to tell whether it has changed.
struct LoadedCard: Sendable {
    struct Face: Sendable {
        let side: Side
        let loaded: LoadedFace
    }

    let entry: DeckEntry
    let resolved: ResolvedCard
    /// The sides that were asked for, as far as the card has them.
    let faces: [Face]

    init(_ entry: DeckEntry, sides: [Side], engine: RenderEngine, language: String?) {
        let resolved = entry.pending.resolve()
        self.entry = entry
        self.resolved = resolved
        faces = sides.compactMap { side in
            resolved[side].map { Face(side: side, loaded: engine.load($0, language: language)) }
        }
    }

    var summary: CardSummary { CardSummary(entry, resolved: resolved) }
}
