import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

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

    /// What the file would hold for that card. It throws if the format cannot hold the card.
    func text(of card: Card) throws -> String {
        let json =
            switch format {
            case .native: card.json
            case .rwcard: try AppFormat.json(of: card)
            }
        let text = json.written() + "\n"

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
