import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport

#if canImport(FoundationEssentials)
    import FoundationEssentials
#else
    import Foundation
#endif

/// A folder of cards, one a file, to read and edit by id. It may be the Cards app's folder.
///
/// Every change is saved at once, and whole or not at all. Each call locks the folder and sees what others have saved,
/// so threads and processes can share it. Saving changes only what was changed, and keeps comments and spellings.
/// Cards and elements that have no id are given one. It throws `CardError`.
public final class CardStore: Sendable {
    /// The kind of file that a new card is saved as. A card that has a file keeps its format.
    @nonexhaustive public enum Format: Sendable {
        /// Card JSON.
        case native
        /// The Cards app's, which holds only images and one-line texts.
        case rwcard
    }

    /// The folder.
    public let folder: String
    /// What was wrong with the files that could not be opened as cards. They are left alone.
    public let problems: [Diagnostic]
    private let contents: Locked<CardFolder>

    /// Opens a folder, making it if need be. Without a `format`, new cards are `.rwcard` files if all others are.
    public init(folder: String, format: Format? = nil) throws {
        let opened = try CardError.wrapping {
            try Files.makeFolder(folder)
            return try Files.withLock(onFolder: folder) { try CardFolder(path: folder, format: format) }
        }
        self.folder = folder
        problems = opened.problems
        contents = Locked(opened)
    }

    /// The same for a `file:` URL.
    public convenience init(folder: URL, format: Format? = nil) throws {
        try self.init(folder: folder.localPath(), format: format)
    }

    /// All cards, or those with a tag, letter case aside.
    public func cards(tagged tag: String? = nil) throws -> [Card] {
        let all = try withContents { try $0.allCards() }
        guard let wanted = tag?.caseFolded else { return all }
        return all.filter { card in
            card.tags.contains { $0.caseFolded == wanted }
        }
    }

    /// The card with that id.
    public func card(id: String) throws -> Card {
        try withContents { try $0.card(id: id) }
    }

    /// Saves a new card and returns it as stored. Images in memory, and those of a card that was read from
    /// another folder, are copied in.
    @discardableResult
    public func create(_ card: Card) throws -> Card {
        try withContents { try $0.create(card) }
    }

    /// Saves a card in place of the one with its id, and returns it as stored.
    @discardableResult
    public func update(_ card: Card) throws -> Card {
        try edit(card.id ?? "") { $0 = card }
    }

    /// Deletes a card, and the images that were imported for it if no other card shows them.
    public func delete(id: String) throws {
        try withContents { try $0.delete(id: id) }
    }

    /// Reads, changes and saves a card as one step, and returns it as stored.
    @discardableResult
    func edit(_ id: String, _ change: (inout Card) throws -> Void) throws -> Card {
        try withContents { try $0.edit(id: id, change) }
    }

    /// Runs `body` while no other thread or store does. An error that has no place of its own is given the folder's.
    private func withContents<Result: Sendable>(_ body: (inout CardFolder) throws -> Result) throws -> Result {
        do {
            return try contents.withLock { contents in
                try Files.withLock(onFolder: folder) { try body(&contents) }
            }
        } catch {
            throw CardError(Diagnostic.all(in: error, at: Diagnostic.Location(file: folder)))
        }
    }
}

extension CardStore {
    /// Adds an element at `index`, or else on top, and returns its id. An image in memory is copied into the folder.
    /// In a `.rwcard` file, on top for an image means under the texts.
    @discardableResult
    public func add(_ element: Element, toCard id: String, at index: Int? = nil) throws -> String {
        let elementID = element.id ?? newIdentifier()
        let added = element.with(\.id, elementID)
        try edit(id) { card in
            try card.elements.insertChecked(added, at: index ?? card.topIndex(for: added))
        }
        return elementID
    }

    /// Adds an element to the group with the id `group`, at `index` or else on top, and returns its id.
    @discardableResult
    public func add(_ element: Element, toGroup group: String, inCard id: String, at index: Int? = nil) throws -> String
    {
        let elementID = element.id ?? newIdentifier()
        let added = element.with(\.id, elementID)
        try edit(id) { card in
            try card.editList(holding: group) { list, place in
                guard list[place].kind == .group else {
                    throw Failure(
                        .invalidValue, "the element \(group.quoted) is not a group", hint: "name one that has elements")
                }
                let top = list[place].elements.count
                try list[place].elements.insertChecked(added, at: index ?? top)
            }
        }
        return elementID
    }

    /// Puts an element in the place of the one with its id: the way to move, turn or restyle it.
    public func update(_ element: Element, inCard id: String) throws {
        try edit(id) { card in
            try card.editList(holding: element.id ?? "") { list, index in list[index] = element }
        }
    }

    /// Moves an element to another place in the drawing order of its card or group, where 0 is the bottom.
    public func move(element: String, inCard id: String, to index: Int) throws {
        try edit(id) { card in
            try card.editList(holding: element) { list, old in try list.insertChecked(list.remove(at: old), at: index) }
        }
    }

    /// Removes an element, and its image if that was imported and no card shows it any more.
    public func remove(element: String, fromCard id: String) throws {
        try edit(id) { card in
            try card.editList(holding: element) { list, index in list.remove(at: index) }
        }
    }
}

extension Card {
    /// The highest place for a new element. The Cards app draws all images and then all texts.
    fileprivate func topIndex(for element: Element) -> Int {
        guard origin.format == .app, element.kind == .image else { return self.elements.count }
        return self.elements.firstIndex { $0.kind == .text } ?? self.elements.count
    }
}

extension [Element] {
    fileprivate mutating func insertChecked(_ element: Element, at index: Int) throws {
        guard (0...count).contains(index) else {
            throw Failure(.invalidValue, "there is no place \(index) among the elements", hint: "use 0 to \(count)")
        }
        insert(element, at: index)
    }
}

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
