import CardPressModel
import CardPressSupport

/// The cards of a deck in order. They are drawn on all cores, a few ahead of the loop that takes them. Each loop draws
/// the deck anew, and leaving it or cancelling its task stops the work.
public struct ExportedDeck: AsyncSequence, Sendable {
    /// What a `for try await` loop holds.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let run: Run

        /// The next card, or nil at the end. It throws only `CancellationError`.
        public mutating func next() async throws -> ExportedCard? {
            try await BlockingWork.run(under: run.cancellation) { [cards = run.cards] in cards.next() }
        }
    }

    /// Ends the work when the last copy of an iterator goes.
    fileprivate final class Run: Sendable {
        let cancellation = Cancellation()
        let cards: Cards

        init(start: @escaping Start) {
            cards = Cards(start: start)
        }

        deinit {
            cancellation.request()
            BlockingWork.start(cards.end)
        }
    }

    /// Starting a pipeline, waiting for it and letting go of it all block, so this is used only by `BlockingWork`.
    fileprivate struct Cards: Sendable {
        let start: Start
        private let pipeline = Locked<Pipeline<ExportedCard>?>(nil)

        init(start: @escaping Start) {
            self.start = start
        }

        func next() -> ExportedCard? {
            pipeline.withLock { pipeline in
                if pipeline == nil, !Cancellation.isRequested { pipeline = start() }
                return pipeline?.next()
            }
        }

        func end() {
            pipeline.withLock { $0 = nil }
        }
    }

    typealias Start = @Sendable () -> Pipeline<ExportedCard>

    let start: Start

    /// Nothing is read or drawn until the first card is asked for.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(run: Run(start: start))
    }
}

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
