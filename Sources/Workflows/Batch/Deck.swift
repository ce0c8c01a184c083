import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport
import CardPressTextFormats

@_exported import struct CardPressResolve.ReadingOptions

/// Cards to render together. Files are gone through as cards are needed, so a deck of any length takes little memory.
public struct Deck: Sendable {
    /// How its files are read, and which cards are taken.
    public typealias Options = ReadingOptions

    /// Gives the open deck. The last argument is for `watch`, and is the deck of the round before.
    private typealias Opener = @Sendable (FileSource, ReadingOptions, OpenDeck?) -> OpenDeck

    /// How its files are read, and which cards are taken.
    public var options: Options {
        get { currentOptions }
        set {
            currentOptions = newValue
            opened = Self.makeCache()
        }
    }

    private var currentOptions = Options()
    private let opener: Opener
    private let files: FileSource
    private var data: String?
    /// By the root and the language that it was opened under. An input may be a pipe, which can be read only once,
    /// so it is opened again only if one of its files has changed.
    private var opened = Self.makeCache()

    /// A deck of cards that are values already. Those without a name are called `card-001` and so on.
    public init(_ cards: [Card]) {
        files = FileSource()
        opener = { files, reading, _ in OpenDeck(cards, reading: reading, files: files) }
    }

    /// One card for each record, as `Renderer.fill` makes it. It throws if a record cannot be encoded.
    public init(_ template: CardTemplate, records: some Sequence<some Encodable>) throws {
        let values = try zip(1..., records).map { try JSON(record: $1, number: $0) }
        files = FileSource()
        opener = { files, reading, _ in OpenDeck(template, records: values, reading: reading, files: files) }
    }

    /// Takes card files, deck files, templates, flashcard tables and folders, as `cardpress render` does.
    /// `data` takes the place of each template's own.
    /// It throws only if an input does not exist; the problems of a card come with its result.
    public init(paths: [String], data: String? = nil) throws {
        try self.init(paths: paths, data: data, files: FileSource())
    }

    package init(paths: [String], data: String?, files: FileSource) throws {
        self.data = data
        self.files = files
        let inputs = try DeckInputs.list(paths, data: data, files: files)
        opener = { files, reading, earlier in
            var deck = OpenDeck(inputs, reading: reading, files: files, earlier: earlier)
            deck.givenPaths = paths
            return deck
        }
    }

    /// No file is read before this, since only the renderer knows its `root` and its `language`.
    package func open(under root: String?, language: String?, jobs: Int = 1, after earlier: OpenDeck? = nil) throws
        -> OpenDeck
    {
        try options.validate()
        var reading = options
        reading.data = data
        reading.settings = options.fields.sorted(by: <).map(Options.Setting.init)
        reading.language = language
        reading.jobs = jobs
        let key = Digest { key in
            key.add(root ?? "")
            key.add(language ?? "")
        }
        if opened.find(key)?.isCurrent == false { opened.remove(key) }
        return opened.value(for: key) { opener(files.confined(to: root), reading, earlier) }
    }

    /// The same deck with other sides, which need not be opened again.
    package func taking(sides: [Side]) -> Deck {
        var deck = self
        deck.currentOptions.sides = sides
        return deck
    }

    /// Goes through the deck once. `outputs` are all that will be written.
    package func plan(
        options drawing: RenderOptions, writing outputs: [Output], isIncremental: Bool
    )
        throws -> Plan
    {
        let plan = Plan(
            try open(under: drawing.root, language: drawing.language, jobs: drawing.jobs),
            selection: options,
            outputs: outputs,
            otherInputs: drawing.fonts,
            isIncremental: isIncremental,
            jobs: drawing.jobs)
        // These belong to no card, so it is the run that they fail.
        if drawing.isStrict, !plan.warnings.isEmpty { throw CardError(drawing.reported(plan.warnings, card: nil)) }
        return plan
    }

    private static func makeCache() -> Cache<OpenDeck> { Cache(entries: 4) }
}
