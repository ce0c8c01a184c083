import Batch
import CardModel
import Rendering
import Support

/// Something made of a whole deck. Cards are drawn on all cores and added in order.
package protocol Sheet {
    associatedtype Piece: Sendable

    /// Draws one card. It is called on any thread.
    var drawer: @Sendable (DeckEntry, RenderOptions) -> (CardSummary, [(side: Side, piece: Piece)]) { get }
    mutating func add(_ card: CardSummary, pieces: [(side: Side, piece: Piece)]) throws
    /// Returns the files written.
    mutating func finish() throws -> [String]
}

extension Sheet {
    /// A card that fails is left out. `each` hears of every card, and ends the run with nothing more written by throwing.
    package mutating func make(from plan: Plan, options: RenderOptions, each: (CardSummary) throws -> Void) throws
        -> [String]
    {
        for (card, pieces) in plan.run(options: options, lead: .pictures, drawer) {
            try each(card)
            if !pieces.isEmpty, card.copies > 0 { try add(card, pieces: pieces) }
        }
        return try finish()
    }
}

extension Failure {
    static let emptySheet: Failure = Failure(
        "there is no card to put on the sheet", hint: "check the messages, the counts, --only and --side")
}
