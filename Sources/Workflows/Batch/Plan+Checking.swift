import CardPressRendering
import CardPressSupport

extension Plan {
    /// Lays out each card and decodes its images, but paints nothing.
    package func check(with engine: RenderEngine, options: RenderOptions) -> Pipeline<PreparedCard> {
        run(options: options, lead: .pictures) { entry, options in
            var card = PreparedCard(entry, sides: selection.sides, engine: engine, options: options)
            card.verifyImages()
            return card
        }
    }
}
