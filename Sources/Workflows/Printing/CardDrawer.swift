import CardPressBatch
import CardPressRendering
import CardPressSupport

/// Draws cards in the form that one kind of sheet needs. It is apart from the sheet because all threads share it.
package protocol CardDrawer: Sendable {
    associatedtype Picture: Sendable

    /// The card's problems go into its summary.
    func draw(_ entry: DeckEntry, options: RenderOptions) -> DrawnCard<Picture>
}

extension CardDrawer {
    /// In the deck's order.
    func drawCards(of plan: Plan, options: RenderOptions) -> Pipeline<DrawnCard<Picture>> {
        plan.run(options: options, lead: .pictures) { entry, options in
            draw(entry, options: options)
        }
    }
}
