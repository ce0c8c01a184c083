import CardPressBatch
import CardPressDrawing
import CardPressModel
import CardPressRendering
import CardPressSupport

/// One side of a card as an image file.
public struct ExportedPicture: Sendable {
    /// The content of the file.
    public let bytes: [UInt8]
    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// What did not keep the card from being drawn.
    public internal(set) var warnings: [Diagnostic]

    init(
        of face: LaidOutFace, as format: PictureFormat, warnings: [Diagnostic], engine: RenderEngine,
        options: RenderOptions
    ) throws {
        bytes = try engine.file(of: face.drawing, as: format, options: options).flatMap { $0 }
        width = face.drawing.list.width
        height = face.drawing.list.height
        self.warnings = warnings
    }
}

/// A card of a deck with an image file for each side. There is none if the card failed or was skipped.
public typealias ExportedCard = CardResult<ExportedPicture>

extension DeckJob where Picture == ExportedPicture, Outcome == Void {
    /// Draws each side of each card as an image file in memory.
    public static func export(as format: PictureFormat = .png) -> Self {
        Self { deck, engine, options, report in
            let plan = try Plan(exporting: deck, as: format, engine: engine, options: options)
            try report(plan.startEvent())
            for card in plan.export(as: format, engine: engine) {
                try report(.card(card))
            }
        }
    }
}

/// The two halves of that job. The sequences take them apart, since their readers set the pace.
extension Plan {
    fileprivate init(exporting deck: Deck, as format: PictureFormat, engine: RenderEngine, options: RenderOptions)
        throws
    {
        try self.init(deck, engine: engine, options: options.saving(as: format))
        try requireCards()
    }

    fileprivate func export(as format: PictureFormat, engine: RenderEngine) -> Pipeline<ExportedCard> {
        draw(with: engine, lead: .pictures) { card in
            card.layOut()
            return card.paint { card, _, face in
                try ExportedPicture(
                    of: face, as: format, warnings: card.result.diagnostics, engine: engine, options: card.options)
            }
        }
    }
}

extension Renderer {
    /// A deck's cards in order, for `for try await`. The first also brings the warnings of the run.
    public func export(_ deck: Deck, as format: PictureFormat = .png, size: PictureSize? = nil) -> ExportedDeck {
        ExportedDeck { RenderedDeck(deck, as: format, size: size, renderer: self) }
    }

    /// The same outside a task, as PNG files. The drawing starts at once.
    public func render(_ deck: Deck) -> RenderedDeck {
        RenderedDeck(deck, as: .png, size: nil, renderer: self)
    }
}

/// The cards of a deck in order. They are drawn on all cores, a few ahead of the loop that takes them. Each loop draws
/// the deck anew, and leaving it or cancelling its task stops the work.
public struct ExportedDeck: AsyncSequence, Sendable {
    /// What a `for try await` loop holds.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate let start: @Sendable () -> RenderedDeck
        fileprivate let run = Run()

        /// The next card, or nil at the end. It throws only `CancellationError`.
        public mutating func next() async throws -> ExportedCard? {
            try await BlockingWork.run(under: run.cancellation) { [start, cards = run.cards] in
                cards.withLock { cards in
                    if cards == nil, !Cancellation.isRequested { cards = start() }
                    return cards?.next()
                }
            }
        }
    }

    /// Ends the work when the last copy of an iterator goes.
    fileprivate final class Run: Sendable {
        let cancellation = Cancellation()
        /// Starting them, waiting for them and letting go of them all block, so only `BlockingWork` touches them.
        let cards = Locked<RenderedDeck?>(nil)

        deinit {
            cancellation.request()
            BlockingWork.start { [cards] in cards.withLock { $0 = nil } }
        }
    }

    fileprivate let start: @Sendable () -> RenderedDeck

    /// Nothing is read or drawn until the first card is asked for.
    public func makeAsyncIterator() -> AsyncIterator {
        AsyncIterator(start: start)
    }
}

/// The cards of a deck as PNG files, in order. They are drawn on all cores, a few ahead of the loop that takes them.
/// It can be gone through once, and taking the next card blocks until that is ready. Dropping it, or cancelling the
/// task that reads it, stops the work.
public final class RenderedDeck: Sequence, IteratorProtocol, Sendable {
    /// The number of cards.
    public let total: Int
    private let cards: Pipeline<ExportedCard>
    /// Those of the run, until the first card has taken them.
    private let warnings: Locked<[Diagnostic]>

    /// If the deck cannot be started, it has one result, which says why.
    fileprivate init(_ deck: Deck, as format: PictureFormat, size: PictureSize?, renderer: Renderer) {
        do {
            let plan = try Plan(
                exporting: deck, as: format, engine: renderer.engine, options: renderer.options(forCallAt: size))
            total = plan.cardCount
            cards = plan.export(as: format, engine: renderer.engine)
            warnings = Locked(plan.warnings)
        } catch {
            var failure = [ExportedCard(named: "deck", in: deck.name)]
            total = 1
            cards = Pipeline(jobs: 1, lead: 1, source: { failure.popLast() }) { $0 }
            warnings = Locked(renderer.options.reported(error).diagnostics)
        }
    }

    /// The next card, or nil at the end.
    public func next() -> ExportedCard? {
        if Task.isCancelled { cards.cancel() }
        guard !Task.isCancelled, var card = cards.next() else { return nil }
        warnings.withLock { warnings in
            card.diagnostics = warnings + card.diagnostics
            warnings = []
        }
        return card
    }
}
