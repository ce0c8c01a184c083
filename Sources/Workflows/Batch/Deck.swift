import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport
import CardPressTables
import CardPressTextFormats

@_exported import struct CardPressResolve.ReadingOptions

/// Cards to render together. Files are gone through as cards are needed, so a deck of any length takes little memory.
public struct Deck: Sendable {
    /// How its files are read, and which cards are taken.
    public typealias Options = ReadingOptions

    enum Source {
        case cards([Card])
        case template(CardTemplate, records: [JSON])
        /// The paths as they were given, and the files that they stand for.
        case files([String], listed: [DeckInputs.Listed])
    }

    /// How its files are read, and which cards are taken.
    public var options: Options = Options() {
        didSet { opened = Self.makeCache() }
    }

    private let source: Source
    private var data: String?
    /// These two are for `DeckWatcher`. The log hears of every file that is asked for.
    private var log: FileLog?
    private var earlierParts: Set<String> = []
    /// By the root and the language that it was opened under. An input may be a pipe, which can be read only once,
    /// so it is opened again only if one of its files has changed.
    private var opened = Self.makeCache()

    /// A deck of cards that are values already. Those without a name are called `card-001` and so on.
    public init(_ cards: [Card]) {
        source = .cards(cards)
    }

    /// One card for each record, as `Renderer.fill` makes it. It throws if a record cannot be encoded.
    public init(_ template: CardTemplate, records: some Sequence<some Encodable>) throws {
        source = .template(template, records: try zip(1..., records).map { try JSON(record: $1, number: $0) })
    }

    /// Takes card files, deck files, templates, flashcard tables and folders, as `cardpress render` does.
    /// `data` takes the place of each template's own.
    /// It throws only if an input does not exist; the problems of a card come with its result.
    public init(paths: [String], data: String? = nil) throws {
        try self.init(paths: paths, data: data, log: nil)
    }

    private init(paths: [String], data: String?, log: FileLog?) throws {
        self.data = data
        self.log = log
        source = .files(paths, listed: try DeckInputs.list(paths, data: data, files: FileSource(log: log)))
    }

    /// That of its first file or folder, without the extension. A deck that has none is called `deck`.
    public var name: String {
        guard case .files(let paths, _) = source, let path = paths.first, path != FilePath.standardStream else {
            return "deck"
        }
        // It is resolved so that `.` gives the name of the folder.
        return FilePath.stem(of: FilePath.resolved(DataFileName(path).path))
    }

    /// No file is read before this, since only the renderer knows its `root` and its `language`.
    func open(for drawing: RenderOptions) throws -> OpenDeck {
        try options.validate()
        let key = Digest(combining: drawing.root ?? "", drawing.language ?? "")
        if opened.find(key)?.isCurrent == false { opened.remove(key) }

        return opened.value(for: key) {
            var reading = options
            reading.data = data
            reading.settings = options.fields.sorted(by: <).map(Options.Setting.init)
            reading.language = drawing.language
            reading.jobs = drawing.jobs
            let files = FileSource(root: drawing.root, log: log)
            return OpenDeck(source, reading: reading, files: files, earlierParts: earlierParts)
        }
    }

    /// The same deck with its folders listed and its files read afresh. A file that cannot be read is taken to name
    /// the data and backs that it did in the `earlier` one.
    func reloaded(log: FileLog, after earlier: OpenDeck) throws -> Deck {
        var deck = self
        if case .files(let paths, _) = source { deck = try Deck(paths: paths, data: data, log: log) }
        deck.options = options
        deck.log = log
        deck.earlierParts = earlier.partPaths
        return deck
    }

    /// The same deck with other sides, which need not be opened again.
    package func taking(sides: [Side]) -> Deck {
        var deck = self
        deck.options.sides = sides
        deck.opened = opened
        return deck
    }

    private static func makeCache() -> Cache<OpenDeck> { Cache(entries: 4) }
}
