import CardPressModel
import CardPressRendering
import CardPressSupport

/// What `Renderer.run` does with a deck: `.measure`, `.export`, `.write`, `.sheet`, `.pdf` or `.test`.
/// It makes a `Picture` of each side of each card, and an `Outcome` of the whole.
public struct DeckJob<Picture: Sendable, Outcome: Sendable>: Sendable {
    /// Hears of each event, on the thread that runs the job. If it throws, the run ends with that error.
    public typealias Listener = (DeckEvent<Picture, Outcome>) throws -> Void
    package typealias Steps = @Sendable (Deck, RenderEngine, RenderOptions, _ report: Listener) throws -> Outcome

    /// Keeps a listener's error from being taken for one of the run's own.
    private struct ListenerError: Error {
        let error: any Error
    }

    private let steps: Steps
    private let writeReports: @Sendable (Outcome) throws -> Void

    /// `steps` report every event but the last.
    package init(
        _ steps: @escaping Steps, thenWriting writeReports: @escaping @Sendable (Outcome) throws -> Void = { _ in }
    ) {
        self.steps = steps
        self.writeReports = writeReports
    }

    /// It throws `CardError`, or what the listener throws.
    package func run(_ deck: Deck, engine: RenderEngine, options: RenderOptions, listener: Listener) throws -> Outcome {
        func report(_ event: DeckEvent<Picture, Outcome>) throws {
            try Cancellation.check()
            do {
                try listener(event)
            } catch {
                throw ListenerError(error: error)
            }
        }

        do {
            let outcome = try steps(deck, engine, options, report)
            try report(.finished(outcome))
            try writeReports(outcome)
            return outcome
        } catch {
            throw (error as? ListenerError)?.error ?? options.reported(error)
        }
    }
}

/// What happens in a run of a deck, in this order.
@nonexhaustive public enum DeckEvent<Picture: Sendable, Outcome: Sendable>: Sendable {
    /// The deck has been gone through, and the work is safe to do. A run that throws before this has written no
    /// picture. `diagnostics` are the problems that belong to no card.
    case started(cardCount: Int, diagnostics: [Diagnostic])
    /// A card is done. Cards come in the deck's order, while later ones are being drawn on other cores.
    case card(CardResult<Picture>)
    /// Pruning has deleted the picture of that name.
    case deleted(String)
    /// The work is done. Only the reports that tell of it are still to be written.
    case finished(Outcome)

    /// The warnings and errors that it brings.
    public var diagnostics: [Diagnostic] {
        switch self {
        case .started(_, let diagnostics): diagnostics
        case .card(let card): card.diagnostics
        case .deleted, .finished: []
        }
    }
}

/// What became of one card of a deck. A card that fails stops no other.
public struct CardResult<Picture: Sendable>: Sendable {
    /// What its pictures are called, less `-back` and the extension. It may repeat within a deck.
    public let name: String
    /// What people call it.
    public let title: String
    /// Its file, and its line or row.
    public internal(set) var location: Diagnostic.Location
    /// As the card gives them.
    public package(set) var tags: [String] = []
    /// How many of it a sheet has.
    public package(set) var copies: Int = 1
    /// False if it has none, whichever sides were taken.
    public package(set) var hasBack: Bool = false
    /// Its warnings and errors.
    public package(set) var diagnostics: [Diagnostic] = []
    /// What the job made of each side that was taken.
    public package(set) var pictures: [Side: Picture] = [:]
    /// If it failed to be written: the files of an earlier run that are still there.
    public package(set) var olderFiles: [String] = []
    /// On a sheet in CMYK: the most ink at any one place of it, in per cent. Four full inks are 400.
    public package(set) var inkCoverage: Int?

    /// Whether one of its diagnostics is an error.
    public var hasFailed: Bool { diagnostics.hasErrors }

    /// Its pictures with the front first.
    public var sides: [(side: Side, picture: Picture)] {
        Side.allCases.compactMap { side in pictures[side].map { (side, $0) } }
    }

    /// What the picture of one side is called, less the extension, such as `Fox-back`.
    public func name(of side: Side) -> String { side.pictureName(ofCard: name) }

    package func with<Other>(pictures: [Side: Other]) -> CardResult<Other> {
        CardResult<Other>(
            name: name, title: title, location: location, tags: tags, copies: copies, hasBack: hasBack,
            diagnostics: diagnostics, pictures: pictures, olderFiles: olderFiles, inkCoverage: inkCoverage)
    }
}

extension CardResult {
    /// For what is no card, but stands for one in a run.
    package init(named name: String, in file: String) {
        self.init(name: name, title: name, location: Diagnostic.Location(file: file))
    }
}
