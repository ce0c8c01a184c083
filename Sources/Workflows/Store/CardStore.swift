import CardPressFormats
import CardPressModel
import CardPressSupport

/// A folder of cards, one a file, to read and edit by id. It may be the Cards app's folder.
///
/// Every change is saved at once, and whole or not at all. Each call locks the folder and sees what others have saved,
/// so threads and processes can share it. Cards and elements that have no id are given one. It throws `CardError`.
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
