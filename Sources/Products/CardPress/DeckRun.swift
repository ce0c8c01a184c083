import CardPressModel
import CardPressSupport

/// What became of one card of a deck.
public struct RenderedCard: Sendable {
    /// The name that `cardpress render` would give its picture, less the extension. It may repeat within a deck.
    public let name: String
    /// A PNG file for each side. It is empty if the card failed or was skipped.
    public let pngs: [Side: [UInt8]]
    /// Its warnings and errors.
    public let diagnostics: [Diagnostic]
}

/// The results of a deck, in its order. Cards are drawn on all cores, a few ahead of the loop that takes them.
/// It can be gone through once, and taking the next result blocks until that is ready.
public final class DeckRun: Sequence, IteratorProtocol, Sendable {
    private struct Progress {
        var completed = 0
        var isCancelled = false
    }

    /// The number of results there will be, unless the run is cancelled.
    public let total: Int
    private let results: Pipeline<ExportedCard>
    private let progress = Locked(Progress())

    init(_ deck: StartedDeck) {
        total = deck.total
        results = deck.cards
    }

    /// The number of results handed out so far. Any thread may ask.
    public var completed: Int { progress.withLock { $0.completed } }

    /// Ends the sequence, from any thread. Dropping the run, or cancelling the task that reads it, does the same.
    public func cancel() {
        progress.withLock { $0.isCancelled = true }
        results.cancel()
    }

    /// The next result, or nil at the end.
    public func next() -> RenderedCard? {
        if Task.isCancelled { cancel() }
        let isCancelled = progress.withLock { $0.isCancelled }
        guard !isCancelled, let result = results.next() else { return nil }
        progress.withLock { $0.completed += 1 }
        return RenderedCard(
            name: result.name, pngs: result.pictures.mapValues(\.bytes), diagnostics: result.diagnostics)
    }
}
