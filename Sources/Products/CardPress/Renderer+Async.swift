import CardPressBatch
import CardPressFormats
import CardPressGoldens
import CardPressModel
import CardPressPrinting
import CardPressRendering
import CardPressSupport

/// The forms for tasks. `png`, `jpeg`, `bitmap` and `check` are short forms that always block.
extension Renderer {
    /// One side of the card as a file. Without a `size`, that of the options holds.
    public func export(_ card: Card, as format: PictureFormat = .png, size: PictureSize? = nil, side: Side = .front)
        async throws -> ExportedPicture
    {
        try await BlockingWork.run { try self.export(card, as: format, size: size, side: side) }
    }

    /// One side of the card as pixels.
    public func pixels(of card: Card, size: PictureSize? = nil, side: Side = .front) async throws -> Bitmap {
        try await BlockingWork.run { try self.pixels(of: card, size: size, side: side) }
    }

    /// Lays one side of the card out, and paints nothing. What the picture would lack is among the warnings.
    public func measure(_ card: Card, size: PictureSize? = nil, side: Side = .front) async throws -> MeasuredCard {
        try await BlockingWork.run { try self.measure(card, size: size, side: side) }
    }

    /// What `check` gives. It throws only `CancellationError`.
    public func diagnostics(for card: Card) async throws -> [Diagnostic] {
        try await BlockingWork.run { self.check(card) }
    }

    /// Does a job for each card of a deck. `listener` is called on a thread of the library's, one event at a time.
    @discardableResult
    public func run<Picture, Outcome>(
        _ deck: Deck, _ job: DeckJob<Picture, Outcome>, size: PictureSize? = nil,
        listener: @escaping @Sendable (DeckEvent<Picture, Outcome>) throws -> Void = { _ in }
    ) async throws -> Outcome {
        try await BlockingWork.run { try self.run(deck, job, size: size, listener: listener) }
    }

    /// The deck as a PDF to print. If a card fails it throws, since the PDF would lack that card.
    public func pdf(of deck: Deck, options printing: PrintOptions = PrintOptions()) async throws -> ExportedPDF {
        try await BlockingWork.run { try self.pdf(of: deck, options: printing) }
    }

    /// Writes a picture for each side of each card into a folder. The pictures that were whole when it was cancelled
    /// stay.
    public func write(
        _ deck: Deck,
        toFolder folder: String,
        as format: PictureFormat = .png,
        size: PictureSize? = nil,
        incrementally: Bool = false
    ) async throws -> WrittenDeck {
        try await BlockingWork.run {
            try self.write(deck, toFolder: folder, as: format, size: size, incrementally: incrementally)
        }
    }

    /// Writes a sheet of the whole deck. Cards that fail are left out of it.
    public func write(_ deck: Deck, as kind: SheetKind, to path: String) async throws -> WrittenDeck {
        try await BlockingWork.run { try self.write(deck, as: kind, to: path) }
    }

    /// Writes the pictures into a folder, with an `index.html` that shows them.
    public func writeGallery(
        of deck: Deck, toFolder folder: String, as format: PictureFormat = .png, size: PictureSize? = nil
    ) async throws -> WrittenDeck {
        try await BlockingWork.run { try self.writeGallery(of: deck, toFolder: folder, as: format, size: size) }
    }

    /// Lays out every card of a deck and decodes its images, but paints nothing.
    public func measure(_ deck: Deck, size: PictureSize? = nil) async throws -> MeasuredDeck {
        try await BlockingWork.run { try self.measure(deck, size: size) }
    }

    /// Holds each side of each card against its golden in `folder`, or with `updating` records it.
    public func test(_ deck: Deck, goldens folder: String, tolerance: Tolerance = Tolerance(), updating: Bool = false)
        async throws -> GoldenResults
    {
        try await BlockingWork.run { try self.test(deck, goldens: folder, tolerance: tolerance, updating: updating) }
    }
}
