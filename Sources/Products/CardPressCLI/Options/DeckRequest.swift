import CardPress
import CardPressBatch
import CardPressModel
import CardPressRendering
import CardPressSupport

/// The cards that a command line names, and how it asks for them to be read and drawn. It is turned into the library's
/// own options, `Deck` and `Renderer`, so that a flag and its option cannot drift apart.
struct DeckRequest {
    let inputs: [String]
    var deckOptions: Deck.Options
    /// Then pictures that have not changed are not drawn again.
    var isIncremental = false
    private let rendererOptions: Renderer.Options
    private let data: String?
    private let log: FileLog?

    /// `log` hears of every file that the deck or the engine asks for.
    init(_ arguments: Arguments, log: FileLog? = nil) throws {
        inputs = try Self.inputs(in: arguments)
        // With no operand, the data is the input itself.
        data = arguments.operands.isEmpty ? nil : arguments[.data]
        rendererOptions = try Renderer.Options(arguments)
        deckOptions = try Deck.Options(arguments)
        self.log = log
        if arguments.has(.prune) {
            try arguments.forbid(.only, .side, .shard, because: "cannot go with --prune, which needs the whole deck")
        }
    }

    var options: RenderOptions { rendererOptions }

    func makeEngine() throws -> RenderEngine {
        try Renderer(options: rendererOptions, log: log).engine
    }

    func makeDeck() throws -> Deck {
        var deck = try Deck(paths: inputs, data: data, files: FileSource(root: rendererOptions.root, log: log))
        deck.options = deckOptions
        return deck
    }

    /// A deck is opened once, so later plans of it have what this gives.
    func open(_ deck: Deck, after earlier: OpenDeck?) throws -> OpenDeck {
        try deck.open(under: rendererOptions.root, language: rendererOptions.language, after: earlier)
    }

    /// The deck is made unless it is given. `outputs` are all that the command will write.
    func plan(of deck: Deck? = nil, writing outputs: [Output]) throws -> Plan {
        try (deck ?? makeDeck()).plan(
            options: options, writing: outputs, isIncremental: isIncremental)
    }

    /// The plan, if there is something to do and it is safe to write.
    func safePlan(of deck: Deck? = nil, writing outputs: [Output]) throws -> Plan {
        let plan = try plan(of: deck, writing: outputs)
        guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }
        try plan.requireCards()
        return plan
    }

    private static func inputs(in arguments: Arguments) throws -> [String] {
        let named = arguments.operands + arguments.all(.data)
        guard !named.isEmpty else {
            throw Failure(.invalidOption, "no input given", hint: arguments.subcommand.usage.exampleHint)
        }
        guard named.count(where: { $0 == FilePath.standardStream }) <= 1 else {
            throw Failure(.invalidOption, "standard input is named twice", hint: "put one of them in a file")
        }

        // A table given as data with no template is flashcards.
        return arguments.operands.isEmpty ? arguments.all(.data) : arguments.operands
    }
}
