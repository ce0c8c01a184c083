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
