import CardFormats
import CardModel
import Resolve
import Support
import TextFormats

extension CardStore {
    /// Adds an element at `index`, or else on top, and returns its id. An image in memory is copied into the folder.
    /// In a `.rwcard` file, on top for an image means under the texts.
    @discardableResult
    public func add(_ element: Element, toCard id: String, at index: Int? = nil) throws -> String {
        let name = element.id ?? newIdentifier()
        try edit(id) { card in
            var added = element
            added.id = name
            let goesUnderTexts = element.kind == .image && card.origin.format == .app
            let top = (goesUnderTexts ? card.elements.firstIndex { $0.kind == .text } : nil) ?? card.elements.count
            card.elements.insert(added, at: try card.place(index ?? top))
        }
        return name
    }

    /// Puts an element in the place of the one with its id: the way to move, turn or restyle it.
    public func update(_ element: Element, inCard id: String) throws {
        try edit(id) { $0.elements[try $0.place(ofElement: element.id ?? "")] = element }
    }

    /// Moves an element to another place in the drawing order, where 0 is the bottom.
    public func move(element: String, inCard id: String, to index: Int) throws {
        try edit(id) { card in
            let moved = card.elements.remove(at: try card.place(ofElement: element))
            card.elements.insert(moved, at: try card.place(index))
        }
    }

    /// Removes an element, and its image if that was imported and no card shows it any more.
    public func remove(element: String, fromCard id: String) throws {
        try edit(id) { $0.elements.remove(at: try $0.place(ofElement: element)) }
    }

    /// Saves a card in the built-in flashcard design, with both sides trimmed. A blank side is refused.
    /// `delete(id:)` deletes it.
    @discardableResult
    public func addFlashcard(prompt: String, answer: String, tags: [String] = []) throws -> Card {
        guard !prompt.trimmed.isEmpty, !answer.trimmed.isEmpty else {
            throw CardError(
                "the \(prompt.trimmed.isEmpty ? "prompt" : "answer") is blank", hint: "give both sides some text")
        }
        var card = Card(
            prompt: FlashcardFace(markup: prompt.markupEscaped), answer: FlashcardFace(markup: answer.markupEscaped),
            origin: Origin())
        (card.name, card.tags) = (prompt.trimmed, tags)
        return try create(card)
    }
}

extension Card {
    fileprivate func place(ofElement id: String) throws -> Int {
        guard let index = elements.firstIndex(where: { $0.id == id }) else {
            throw Failure("the card has no element \(id.quoted)", hint: id.suggestion(from: elements.compactMap(\.id)))
        }
        return index
    }

    fileprivate func place(_ index: Int) throws -> Int {
        guard (0...elements.count).contains(index) else {
            throw Failure("there is no place \(index) among the elements", hint: "use 0 to \(elements.count)")
        }
        return index
    }
}
