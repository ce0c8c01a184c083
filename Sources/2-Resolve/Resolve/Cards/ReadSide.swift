import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One side of a card as it has been read, with no includes, styles, repeats or placeholders left.
struct ReadSide: Sendable {
    /// It must not be drawn if there are errors.
    var card: Card?
    var diagnostics: [Diagnostic] = []
    var hidden: [HiddenElements] = []
    var includedPaths: [String] = []
    /// Whether its braces were placeholders.
    var isTemplate = false
    /// Of the JSON that the card was read from. It is worked out only if asked for.
    var digest: @Sendable () -> Digest = { .zero }

    static let unreadable = ReadSide()
}

extension ReadSide {
    /// `json` has nothing left to resolve.
    init(_ json: JSON, origin: Origin) {
        let read = CardReader.read(json, origin: origin)
        self.init(card: read.card, diagnostics: read.diagnostics, digest: { json.digest })
    }

    /// A card that is a value, and has nothing left to resolve.
    init(_ card: Card) {
        self.init(card: card, diagnostics: card.readingWarnings, digest: { card.json.digest })
    }

    /// Placeholders in a text that was read from a plain card's file suggest that its data was forgotten.
    var warningOfPlaceholders: Diagnostic? {
        guard !isTemplate else { return nil }
        let unfilled = card?.elements.flattened.first { element in
            guard case .text(let text) = element.content, text.text.hasPlaceholder else { return false }
            return element.origin.file != nil && element.origin.node?[.text]?.provenance == .file
        }
        let failure = Failure(
            .ignoredKey, "the card has no data, so {{…}} is drawn as written",
            hint: #"add "data" or use \#(OptionName.data)"#)
        return unfilled?.origin.diagnostic(.warning, failure, key: .text)
    }
}
