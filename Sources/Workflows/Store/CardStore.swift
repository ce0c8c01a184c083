import CardFormats
import CardModel
import Support
import TextFormats

/// A folder of cards, one a file, to read and edit by id. It may be the Cards app's folder.
///
/// Every change is saved at once, and whole or not at all. One store can be shared between threads; it does not
/// lock out other processes. Cards and elements that have no id are given one. It throws `CardError`.
public final class CardStore: Sendable {
    /// The kind of file that a new card is saved as. A card that has a file keeps its format.
    @nonexhaustive public enum Format: Sendable {
        /// Card JSON.
        case native
        /// The Cards app's, which holds only images and one-line texts.
        case rwcard
    }

    struct State {
        var files: [(id: String, name: String, format: Format)] = []
        var images: ImportedImages
    }

    /// The folder.
    public let folder: String
    /// What was wrong with the files that could not be opened as cards. They are left alone.
    public let problems: [Diagnostic]
    let format: Format
    private let state: Monitor<State>

    /// Opens a folder, making it if need be. Without a `format`, new cards are `.rwcard` files if all others are.
    public init(folder: String, format: Format? = nil) throws {
        var (state, problems, ids) = (State(images: ImportedImages(folder: folder)), [Diagnostic](), Set<String>())
        do { try Files.makeFolder(folder) } catch { throw CardError([Diagnostic(error)]) }
        for path in try FileSource().cardPaths(in: folder) {
            do {
                let card = try Card(contentsOfFile: path)
                let id = card.id ?? FilePath.stem(of: path)
                guard ids.insert(id).inserted else {
                    throw Failure("another card has the id \(id.quoted)", hint: "change one of them")
                }
                state.files.append(
                    (
                        id, FilePath.name(of: path),
                        card.origin.format == .app ? .rwcard : .native
                    ))
            } catch { problems += Diagnostic.all(in: error, at: .init(file: path)) }
        }
        self.format =
            format ?? (!state.files.isEmpty && state.files.allSatisfy { $0.format == .rwcard } ? .rwcard : .native)
        (self.folder, self.problems, self.state) = (folder, problems, Monitor(state))
    }

    /// All cards, or those with a tag, letter case aside.
    public func cards(tagged tag: String? = nil) throws -> [Card] {
        try locked { state in
            try state.files.indices.map { try load($0, state) }.filter { card in
                tag == nil || card.tags.contains { $0.lowercased() == tag?.lowercased() }
            }
        }
    }

    /// The card with that id.
    public func card(id: String) throws -> Card { try locked { try load(index(of: id, $0), $0) } }

    /// Saves a new card and returns it as stored. Images in memory, and those of a card that was read from
    /// another folder, are copied in.
    @discardableResult
    public func create(_ card: Card) throws -> Card {
        try locked { state in
            let id = card.id ?? newIdentifier()
            guard !state.files.contains(where: { $0.id == id }) else {
                throw Failure("there is a card with the id \(id.quoted) already", hint: "use update, or another id")
            }
            let (stem, suffix) = (FilePath.safeName(id), format == .rwcard ? ".rwcard" : ".json")
            let isFree = !stem.isEmpty && FileStamp(FilePath.join(folder, stem + suffix)) == nil
            let file = (id: id, name: (isFree ? stem : newIdentifier()) + suffix, format: format)
            try save(card, as: file, &state)
            state.files.append(file)
            return try load(state.files.count - 1, state)
        }
    }

    /// Saves a card in place of the one with its id, and returns it as stored.
    @discardableResult
    public func update(_ card: Card) throws -> Card { try edit(card.id ?? "") { $0 = card } }

    /// Deletes a card, and the images that were imported for it if no other card shows them.
    public func delete(id: String) throws {
        try locked { state in
            let (index, old) = (try index(of: id, state), try load(index(of: id, state), state))
            try Files.remove(FilePath.join(folder, state.files[index].name))
            state.files.remove(at: index)
            try state.images.release(formerlyShownBy: old)
        }
    }

    /// Reads, changes and saves a card as one step.
    @discardableResult
    func edit(_ id: String, _ change: (inout Card) throws -> Void) throws -> Card {
        try locked { state in
            let index = try index(of: id, state)
            let old = try load(index, state)
            var card = old
            try change(&card)
            try save(card, as: state.files[index], &state)
            try state.images.release(formerlyShownBy: old)
            return try load(index, state)
        }
    }

    private func locked<Result>(_ body: (inout State) throws -> Result) throws -> Result {
        do { return try state.with(body) } catch { throw CardError(Diagnostic.all(in: error, at: .init(file: folder))) }
    }

    private func index(of id: String, _ state: State) throws -> Int {
        guard let index = state.files.firstIndex(where: { $0.id == id }) else {
            throw Failure("no card has the id \(id.quoted)", hint: "take one from cards()")
        }
        return index
    }

    private func load(_ index: Int, _ state: State) throws -> Card {
        var card = try Card(contentsOfFile: FilePath.join(folder, state.files[index].name))
        card.id = state.files[index].id
        // Made from the place, so that they are the same at each reading until a save fixes them.
        var taken = Set(card.elements.compactMap(\.id))
        for place in card.elements.indices where card.elements[place].id == nil {
            card.elements[place].id = (place...).lazy.map { "element-\($0 + 1)" }.first { taken.insert($0).inserted }
        }
        return card
    }

    private func save(_ given: Card, as file: (id: String, name: String, format: Format), _ state: inout State) throws {
        var (card, taken) = (given, Set<String>())
        card.id = file.id
        for place in card.elements.indices {
            let id = card.elements[place].id ?? newIdentifier()
            guard taken.insert(id).inserted else {
                throw Failure("two elements have the id \(id.quoted)", hint: "change one of them")
            }
            card.elements[place].id = id
        }
        let images = try state.images.rehome(&card, keepsSuffix: file.format == .native)
        let text = try (file.format == .rwcard ? AppFormat.json(of: card) : card.json).written() + "\n"
        // What cannot be read back must not take a good file's place.
        _ = try Card(json: text)
        try state.images.add(images) { try OutputFile.write(text, to: FilePath.join(folder, file.name), durable: true) }
    }
}
