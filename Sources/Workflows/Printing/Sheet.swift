import CardPressBatch
import CardPressRendering
import CardPressSupport

/// Something made of a whole deck. Cards are drawn on all cores and added in order.
package protocol Sheet {
    associatedtype Drawer: CardDrawer

    var drawer: Drawer { get }
    /// The card has at least one face and at least one copy.
    mutating func add(_ card: DrawnCard<Drawer.Picture>) throws
    /// Returns the files written.
    mutating func finish() throws -> [String]
}

extension Sheet {
    /// Returns the files written. A card that fails is left out.
    /// `each` hears of every card; if it throws, the run ends and nothing more is written.
    package mutating func make(
        from plan: Plan,
        options: RenderOptions,
        each: (CardSummary) throws -> Void
    ) throws -> [String] {
        for card in drawer.drawCards(of: plan, options: options) {
            try each(card.summary)
            if !card.faces.isEmpty, card.summary.copies > 0 { try add(card) }
        }
        // A cancelled run ends early, and a part of a deck must not be taken for the whole.
        try Cancellation.check()
        return try finish()
    }
}

extension Failure {
    static let emptySheet: Failure = Failure(
        .noCards, "there is no card to put on the sheet", hint: "check the messages, the counts, --only and --side")
}
