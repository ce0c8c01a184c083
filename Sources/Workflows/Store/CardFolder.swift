import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport
import CardPressTextFormats

/// The work of a `CardStore`, for whoever holds the folder's lock.
/// It keeps only which file holds which card, so a card is read afresh whenever it is asked for.
struct CardFolder: Sendable {
    /// What was wrong with the files that could not be opened as cards.
    private(set) var problems: [Diagnostic] = []
    private let path: String
    private var newCardFormat = CardStore.Format.native
    private let images: ImportedImages
    /// In the order in which they were found or made. Other processes may have changed the folder since.
    private var files: [StoredFile] = []

    init(path: String, format: CardStore.Format?) throws {
        self.path = path
        images = ImportedImages(folder: path)
        try survey()

        // A folder of nothing but the Cards app's files is taken to be the app's.
        let isTheApps = !files.isEmpty && files.allSatisfy { $0.format == .rwcard }
        newCardFormat = format ?? (isTheApps ? .rwcard : .native)
    }

    mutating func allCards() throws -> [Card] {
        try survey()
        return try files.map { try $0.read() }
    }

    mutating func card(id: String) throws -> Card {
        try file(of: id).read()
    }

    mutating func create(_ card: Card) throws -> Card {
        // A new identifier is nobody else's.
        if card.id != nil { try survey() }
        let id = card.id ?? newIdentifier()
        guard !files.contains(where: { $0.id == id }) else {
            throw Failure(
                .nameConflict, "there is a card with the id \(id.quoted) already", hint: "use update, or another id")
        }

        let file = StoredFile(newIn: path, id: id, format: newCardFormat)
        try save(card, to: file)
        return try file.read()
    }

    mutating func edit(id: String, _ change: (inout Card) throws -> Void) throws -> Card {
        let file = try file(of: id)
        let old = try file.read()
        var card = old
        try change(&card)
        guard card.values.json != old.values.json || card != old else { return old }

        try save(card, to: file, over: try Card(contentsOfFile: file.path))
        try images.release(formerlyShownBy: old)
        return try file.read()
    }

    mutating func delete(id: String) throws {
        let file = try file(of: id)
        let old = try file.read()

        try Files.remove(file.path)
        files.removeAll { $0.id == id }
        try images.release(formerlyShownBy: old)
    }

    private mutating func file(of id: String) throws -> StoredFile {
        if let known = files.first(where: { $0.id == id }), known.isCurrent { return known }
        try survey()
        guard let found = files.first(where: { $0.id == id }) else {
            throw Failure(.unknownID, "no card has the id \(id.quoted)", hint: "take one from cards()")
        }
        return found
    }

    /// Brings `files` up to date with the folder. Only those that are new or changed are read.
    private mutating func survey() throws {
        let present = try FileSource().cardPaths(in: path)
        let known = Dictionary(files.map { ($0.path, $0) }) { first, _ in first }
        let paths = files.map(\.path).filter(Set(present).contains) + present.filter { known[$0] == nil }

        var ids: Set<String> = []
        files = []
        problems = []
        for path in paths {
            let place = Diagnostic.Location(file: path)
            // A card that is half typed keeps its id, and says what is wrong with it when it is read.
            var file = known[path]
            do {
                if file?.isCurrent != true { file = try StoredFile(existingAt: path) }
            } catch {
                problems += Diagnostic.all(in: error, at: place)
            }

            guard let file else { continue }
            if ids.insert(file.id).inserted {
                files.append(file)
            } else {
                let message = "another card has the id \(file.id.quoted)"
                problems.append(Diagnostic(.error, .nameConflict, message, hint: "change one of them", at: place))
            }
        }
    }

    /// Nothing is written until all that can be refused has been checked.
    private mutating func save(_ given: Card, to file: StoredFile, over present: Card? = nil) throws {
        var card = given
        card.id = file.id
        try card.giveElementsLastingIDs()

        var importer = ImageImporter(folder: path, format: file.format, over: present)
        try importer.importImages(of: &card)
        let text = try file.text(of: card, over: present)

        try images.add(importer.copies) {
            try OutputFile.write(text, to: FilePath.resolved(file.path), durable: true)
        }

        var saved = file
        saved.stamp = FileStamp(file.path)
        if let index = files.firstIndex(where: { $0.id == file.id }) {
            files[index] = saved
        } else {
            files.append(saved)
        }
    }
}

/// The file of one card in a store.
struct StoredFile: Sendable {
    /// The card's. The file need not be named after it.
    let id: String
    let path: String
    let format: CardStore.Format
    /// As it was when it was known to hold that card.
    var stamp: FileStamp?

    var isCurrent: Bool { FileStamp(path) == stamp }

    /// A card that has no id goes by its file's name.
    init(existingAt path: String) throws {
        stamp = FileStamp(path)
        let card = try Card(contentsOfFile: path)
        self.path = path
        id = card.id ?? FilePath.stem(of: path)
        format = card.origin.format == .app ? .rwcard : .native
    }

    /// Chooses a name, after the id if that gives one that is free. It writes nothing.
    init(newIn folder: String, id: String, format: CardStore.Format) {
        let stem = FilePath.safeName(id)
        let preferred = FilePath.join(folder, stem + format.fileEnding)
        let isFree = !stem.isEmpty && !Files.isTaken(preferred)
        self.id = id
        self.format = format
        path = isFree ? preferred : FilePath.join(folder, newIdentifier() + format.fileEnding)
    }

    /// The card, with an id for itself and for each element.
    func read() throws -> Card {
        var card = try Card(contentsOfFile: path)
        card.id = id
        card.giveElementsIDsByPlace()
        return card
    }

    /// What the file would hold for that card. Of the `present` card's text, all is kept that the card does not change.
    /// It throws if the card has errors, or the format cannot hold it.
    func text(of given: Card, over present: Card?) throws -> String {
        var card = given
        if let present {
            // The ids that reading gives are written only once it would give others.
            if present.id == nil { card.unset(Card.keys.id) }
            card.dropIDsByPlace(besides: present)
        }
        // Positions tell which element is which, but only in the text that they were read from.
        var json = card.values.json
        if card.source != present?.source { json = json.withPositions { $0 = JSON.Position() } }
        let checked = try CardReader.soundCard(json, origin: Origin())

        let text =
            switch format {
            case .native: present.map { json.cardText(over: $0.source) } ?? card.jsonText
            case .rwcard: try AppFormat.text(of: checked, over: present)
            }
        // What cannot be read back must not take a good file's place.
        _ = try Card(json: text)
        return text
    }
}

extension CardStore.Format {
    fileprivate var fileEnding: String {
        switch self {
        case .native: ".json"
        case .rwcard: ".rwcard"
        }
    }
}
