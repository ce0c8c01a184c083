import CardPressFormats
import CardPressModel
import CardPressResolve
import CardPressSupport

/// A deck whose files have been opened. They are gone through as cards are needed.
struct OpenDeck: Sendable {
    /// What the pictures of cards that have no file are named after.
    private static let anonymousStem = "card"

    /// The card files and data files that the deck is read from.
    private(set) var paths: [String] = []
    /// The files and folders that the user gave, for a message.
    private(set) var givenPaths: [String] = []
    /// Those that hold its card files, with links resolved.
    private(set) var cardFolders: Set<String> = []
    /// The data files and backs that cards name, with links resolved.
    private(set) var partPaths: Set<String> = []
    /// Whether some file as a whole could not be read.
    private(set) var hasBrokenFile = false
    /// Each goes through the cards of one file or list, from the start.
    private var inputs: [@Sendable () -> AnyIterator<DeckEntry>] = []
    private let reading: ReadingOptions
    /// Of `paths`. There are none if one of them is a pipe, which could not be read again.
    private var stamps: [(path: String, stamp: FileStamp?)] = []

    /// `earlierParts` count among the `partPaths` while a file cannot be read.
    init(_ source: Deck.Source, reading: ReadingOptions, files: FileSource, earlierParts: Set<String>) {
        self.reading = reading
        switch source {
        case .cards(let cards):
            inputs = [{ Self.entries(of: cards, resolver: CardResolver(files: files, options: reading)) }]
        case .template(let template, let records):
            guard !records.isEmpty else { break }
            let file = template.opened(with: records, reading: reading, files: files)
            inputs = [{ Self.entries(of: file, named: "template", stem: Self.anonymousStem) }]
        case .files(let given, let listed):
            let found = DeckInputs(listed, reading: reading, files: files)
            givenPaths = given
            paths = found.paths
            cardFolders = found.cardFolders
            hasBrokenFile = found.hasBrokenFile
            partPaths = found.hasBrokenFile ? found.partPaths.union(earlierParts) : found.partPaths
            inputs = found.cardFiles(leavingOut: partPaths).map { input in
                let stem = input.name == FilePath.standardStream ? Self.anonymousStem : input.stem
                return {
                    let file = input.opened ?? DeckFile(input.name, options: reading, files: files)
                    return Self.entries(of: file, named: input.name, stem: stem)
                }
            }
        }

        guard !paths.contains(FilePath.standardStream) else { return }
        let all = paths.map { (path: $0, stamp: FileStamp($0)) }
        if all.allSatisfy({ $0.stamp?.isRegular != false }) { stamps = all }
    }

    /// False once a file that it was read from has changed.
    var isCurrent: Bool { stamps.allSatisfy { FileStamp($0.path) == $0.stamp } }

    /// Ask once every card has been resolved. A file that cannot be read may have a use for any.
    var warningsOfUnusedSettings: [Diagnostic] {
        hasBrokenFile ? [] : reading.settings.compactMap(\.warningOfDisuse)
    }

    /// Every card from the start.
    func entries() -> AnyIterator<DeckEntry> {
        var remaining = inputs[...]
        var current: AnyIterator<DeckEntry>?
        return AnyIterator {
            repeat {
                if let entry = current?.next() { return entry }
                current = remaining.popFirst()?()
            } while current != nil
            return nil
        }
    }

    private static func entries(of cards: [Card], resolver: CardResolver) -> AnyIterator<DeckEntry> {
        let entries = zip(1..., cards).lazy.map { number, card in
            let pending = PendingCard(card, number: number, resolver: resolver)
            return DeckEntry(
                pending: pending, file: pending.location.file, stem: Self.anonymousStem, fileDiagnostics: [])
        }
        return AnyIterator(entries.makeIterator())
    }

    private static func entries(of file: DeckFile, named name: String, stem: String) -> AnyIterator<DeckEntry> {
        let cards = file.pendingCards()

        // A file that gives no card stands as one that has only the file's problems, so that they are told.
        var standIn: PendingCard?
        if !file.diagnostics.isEmpty {
            standIn = PendingCard(problems: [], at: Diagnostic.Location(file: name), number: nil)
        }
        return AnyIterator {
            defer { standIn = nil }
            guard let pending = cards.next() ?? standIn else { return nil }
            return DeckEntry(pending: pending, file: name, stem: stem, fileDiagnostics: file.diagnostics)
        }
    }
}

/// A card of a deck, not yet resolved.
struct DeckEntry: Sendable {
    private static let numberWidth = 3
    private static let changedMeanwhile = Failure(
        .fileError, "a file changed during the run, and the text now takes another number of cards",
        hint: "run it again")

    var pending: PendingCard
    /// The path of its card file or template.
    let file: String
    /// That file's name, without the extension.
    let stem: String
    /// The problems of its file as a whole.
    let fileDiagnostics: [Diagnostic]
    /// Set if its text may continue. It is then one of the cards that its record gives, of which the plan has `count`.
    var continued: (cards: Lazy<[ContinuedCard]>, index: Int, count: Int)?

    /// With what its pictures are called.
    func resolve() -> (card: ContinuedCard, name: String) {
        guard let continued else {
            let resolved = pending.resolve()
            return (ContinuedCard(resolved: resolved), outputName(for: resolved.front?.card))
        }
        let cards = continued.cards()
        var card = cards[min(continued.index, cards.count - 1)]
        if cards.count != continued.count {
            card.resolved.diagnostics.append(Diagnostic(Self.changedMeanwhile, at: pending.location))
        }
        return (card, outputName(for: cards[0].resolved.front?.card, continuedTo: continued.index))
    }

    /// `index` counts the cards of one record from 0.
    func outputName(for first: Card?, continuedTo index: Int) -> String {
        outputName(for: first) + Self.suffix(ofContinued: index)
    }

    static func suffix(ofContinued index: Int) -> String { index > 0 ? "-\(index + 1)" : "" }

    /// What its pictures are called, without `-back` and the extension. `card` is nil if it cannot be read.
    private func outputName(for card: Card?) -> String {
        guard let number = pending.number else { return stem }
        if let name = card?.name.map(FilePath.safeName), !name.isEmpty { return name }
        return "\(stem)-\(String(number).padded(to: Self.numberWidth))"
    }
}

extension Side {
    /// What the picture of this side is called, without the extension.
    func pictureName(ofCard name: String) -> String {
        switch self {
        case .front: name
        case .back: name + "-back"
        }
    }
}
