import CardPressModel
import CardPressSupport
import CardPressTypesetting

/// A text with `"overflow": "continue"`, in the box that one card gives it.
package struct ContinuingText: Sendable {
    package let id: ElementID
    /// Whether that box holds all of it.
    package let fits: Bool
    let text: PreparedText
    let box: TextBox

    /// With it, a card is laid out only to find its box.
    package var emptyPart: TextPart { TextPart(text: text, lines: nil) }

    /// `cards` are this text on each card that it may take. The last serves for as many more as it needs.
    package func parts(inBoxesOf cards: [ContinuingText]) throws -> [TextPart] {
        try text.shaped.parts(in: cards.map(\.box)).map { TextPart(text: text, lines: $0) }
    }

    /// One for each of the cards, if it has lines enough.
    package func parts(spreadOver cards: [ContinuingText]) throws -> [TextPart] {
        try text.shaped.parts(spreadOver: cards.map(\.box)).map { TextPart(text: text, lines: $0) }
    }
}

/// What one card shows of a text that continues. The text is prepared once for all of them.
package struct TextPart: Sendable {
    let text: PreparedText
    let lines: FittedText?

    package var digest: Digest { lines?.digest ?? .zero }
}
