import CardPressBatch
import CardPressGoldens
import CardPressModel
import CardPressPages
import CardPressPrinting
import CardPressRendering
import CardPressSupport

extension Renderer {
    /// Does a job for each card of a deck, and tells `listener` what happens. Every other call that takes a deck is a
    /// short form of this one, and so is each of the command's runs. Without a `size`, that of the options holds.
    @discardableResult
    public func run<Picture, Outcome>(
        _ deck: Deck, _ job: DeckJob<Picture, Outcome>, size: PictureSize? = nil,
        listener: DeckJob<Picture, Outcome>.Listener = { _ in }
    ) throws -> Outcome {
        try job.run(deck, engine: engine, options: options(forCallAt: size), listener: listener)
    }

    /// Holds the pictures of one folder against those of another, at every depth, as `cardpress diff` does. In the
    /// events, each picture stands as the front of a card. It refuses to update if one folder lies in the other, or a
    /// pair is reached through a linked folder.
    @discardableResult
    public func compare(
        expectedFolder expected: String, actualFolder actual: String, options: GoldenOptions = GoldenOptions(),
        listener: DeckJob<GoldenResult, GoldenResults>.Listener = { _ in }
    ) throws -> GoldenResults {
        try run(Deck([]), .compare(expected: expected, actual: actual, options: options), listener: listener)
    }

    /// The deck as a PDF to print. If a card fails it throws, since the PDF would lack that card.
    public func pdf(of deck: Deck, options printing: PrintOptions = PrintOptions()) throws -> ExportedPDF {
        let (bytes, diagnostics) = try gather(deck, .pdf(printing))
        guard !diagnostics.hasErrors else { throw CardError(diagnostics) }
        return ExportedPDF(bytes: bytes, warnings: diagnostics)
    }

    /// Writes a picture for each side of each card into a folder. With `incrementally`, it draws only what has changed
    /// since the last such call.
    public func write(
        _ deck: Deck, toFolder folder: String, as format: PictureFormat = .png, size: PictureSize? = nil,
        incrementally: Bool = false
    ) throws -> WrittenDeck {
        try write(deck, to: folder, options: WriteOptions(format: format, isIncremental: incrementally), size: size)
    }

    /// Writes the pictures into a folder, with an `index.html` that shows them.
    public func writeGallery(
        of deck: Deck, toFolder folder: String, as format: PictureFormat = .png, size: PictureSize? = nil
    ) throws -> WrittenDeck {
        var written = try write(
            deck, to: folder, options: WriteOptions(format: format, writesGallery: true), size: size)
        written.files.append(Page.path(in: folder))
        return written
    }

    /// Writes a sheet of the whole deck. Cards that fail are left out of it.
    public func write(_ deck: Deck, as kind: SheetKind, to path: String) throws -> WrittenDeck {
        let (files, diagnostics) = try gather(deck, .sheet(kind, to: path))
        return WrittenDeck(files: files, diagnostics: diagnostics)
    }

    /// Lays out every card of a deck and decodes its images, but paints nothing.
    public func measure(_ deck: Deck, size: PictureSize? = nil) throws -> MeasuredDeck {
        var sides: [String: MeasuredCard] = [:]
        var counts: [String: Int] = [:]
        let (_, diagnostics) = try gather(deck, .measure, size: size) { card in
            for (side, measured) in card.sides {
                let name = card.name(of: side)
                let count = counts[name, default: 0] + 1
                counts[name] = count
                sides[count == 1 ? name : "\(name)/\(count)"] = measured
            }
        }
        return MeasuredDeck(sides: sides, diagnostics: diagnostics)
    }

    /// Holds each side of each card against its golden in `folder`. With `updating`, a picture that does not match is
    /// recorded. It throws if the deck has no cards.
    public func test(_ deck: Deck, goldens folder: String, tolerance: Tolerance = Tolerance(), updating: Bool = false)
        throws -> GoldenResults
    {
        let options = GoldenOptions(tolerance: tolerance, updates: updating)
        return try run(deck, .test(goldens: folder, options: options)).requiringPictures()
    }

    private func write(_ deck: Deck, to folder: String, options: WriteOptions, size: PictureSize?) throws -> WrittenDeck
    {
        var files: [String] = []
        let (_, diagnostics) = try gather(deck, .write(to: .folder(folder), options: options), size: size) { card in
            files += card.sides.filter { !$0.picture.isRepeat }.map(\.picture.path)
        }
        return WrittenDeck(files: files, diagnostics: diagnostics)
    }

    /// Runs a job and keeps all its diagnostics. If the run fails, its error starts with them, since they may say why.
    private func gather<Picture, Outcome>(
        _ deck: Deck, _ job: DeckJob<Picture, Outcome>, size: PictureSize? = nil,
        eachCard: (CardResult<Picture>) -> Void = { _ in }
    ) throws -> (Outcome, [Diagnostic]) {
        var diagnostics: [Diagnostic] = []
        do {
            let outcome = try run(deck, job, size: size) { event in
                diagnostics += event.diagnostics
                if case .card(let card) = event { eachCard(card) }
            }
            return (outcome, diagnostics)
        } catch var error as CardError {
            error.diagnostics = diagnostics + error.diagnostics
            throw error
        }
    }
}

extension GoldenResults {
    /// Compares two folders of pictures. With `updating`, a picture that does not match is copied to `expected`.
    /// It throws `CardError` if `actual` has no pictures.
    public init(
        expectedFolder expected: String, actualFolder actual: String, tolerance: Tolerance = Tolerance(),
        updating: Bool = false
    ) throws {
        let options = GoldenOptions(tolerance: tolerance, updates: updating)
        self = try Renderer().compare(expectedFolder: expected, actualFolder: actual, options: options)
            .requiringPictures()
    }

    fileprivate func requiringPictures() throws -> GoldenResults {
        if let emptiness { throw CardError([emptiness]) }
        return self
    }
}

/// A deck as a PDF file.
public struct ExportedPDF: Sendable {
    /// The content of the file.
    public let bytes: [UInt8]
    /// Those of all its cards.
    public let warnings: [Diagnostic]
}

/// What a call that writes a deck to the disk has done. A card that fails stops no other.
public struct WrittenDeck: Sendable {
    /// The paths of the files that are now up to date, in the deck's order.
    public fileprivate(set) var files: [String]
    /// The warnings and errors of all the cards.
    public let diagnostics: [Diagnostic]

    /// Whether no card failed.
    public var isComplete: Bool { !diagnostics.hasErrors }
}

/// What `cardpress check` finds in a deck.
public struct MeasuredDeck: Sendable {
    /// The sides that could be laid out, by the name of their picture, such as `Fox` or `Fox-back`. Where cards share a
    /// name, the later ones are `Fox/2` and so on.
    public let sides: [String: MeasuredCard]
    /// The warnings and errors that drawing the deck would meet.
    public let diagnostics: [Diagnostic]
}
