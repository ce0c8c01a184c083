import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport

extension CardStore {
    /// Saves a card in the built-in flashcard design, with both sides trimmed. A blank side is refused.
    /// `delete(id:)` deletes it.
    @discardableResult
    public func addFlashcard(prompt: String, answer: String, tags: [String] = []) throws -> Card {
        let promptFace = try Self.face(showing: prompt, called: "prompt")
        let answerFace = try Self.face(showing: answer, called: "answer")

        var card = Card(prompt: promptFace, answer: answerFace, origin: Origin())
        card.name = prompt.trimmed
        card.tags = tags
        return try create(card)
    }

    /// `name` is what a message calls the side.
    private static func face(showing text: String, called name: String) throws -> FlashcardFace {
        guard !text.trimmed.isEmpty else {
            throw CardError(.invalidValue, "the \(name) is blank", hint: "give both sides some text")
        }
        return FlashcardFace(markup: text.markupEscaped)
    }
}
