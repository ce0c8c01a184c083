import CardPressBatch
import CardPressModel
import CardPressPages
import CardPressPrinting
import CardPressRendering
import CardPressSupport

extension Renderer {
    /// Starts drawing a deck. A card that fails stops no other.
    public func render(_ deck: Deck) -> DeckRun {
        DeckRun(start(deck, as: .png, size: nil))
    }

    /// A deck's cards in order, for `for try await`. A card that fails stops no other.
    public func export(_ deck: Deck, as format: PictureFormat = .png, size: PictureSize? = nil) -> ExportedDeck {
        ExportedDeck { self.start(deck, as: format, size: size).cards }
    }

    /// The deck as a PDF to print. If a card fails it throws, since the PDF would lack that card.
    public func pdf(of deck: Deck, options printing: PrintOptions = PrintOptions()) throws -> ExportedPDF {
        let file = MemoryFile()
        let written = try write(deck, as: .pdf(printing), to: "", file: file)
        guard written.isComplete else { throw CardError(written.diagnostics) }
        return ExportedPDF(bytes: file.bytes, warnings: written.diagnostics)
    }

    /// Writes a picture for each side of each card into a folder, as `cardpress render` does. With `incrementally`, it
    /// draws only what has changed since the last such call. It throws if a picture would replace another, or an input.
    public func write(
        _ deck: Deck,
        toFolder folder: String,
        as format: PictureFormat = .png,
        size: PictureSize? = nil,
        incrementally: Bool = false
    ) throws -> WrittenDeck {
        try write(
            deck, to: .folder(folder, suffix: format.suffix), as: format, size: size, isIncremental: incrementally,
            withGallery: false)
    }

    /// Writes the pictures into a folder, with an `index.html` that shows them, as `cardpress render --gallery` does.
    public func writeGallery(
        of deck: Deck, toFolder folder: String, as format: PictureFormat = .png, size: PictureSize? = nil
    ) throws -> WrittenDeck {
        try write(
            deck, to: .folder(folder, suffix: format.suffix), as: format, size: size, isIncremental: false,
            withGallery: true)
    }

    /// Writes a sheet of the whole deck, as `cardpress sheet` does. Cards that fail are left out of it.
    public func write(_ deck: Deck, as kind: SheetKind, to path: String) throws -> WrittenDeck {
        try write(deck, as: kind, to: path, file: nil)
    }

    /// Opens a deck under this renderer's root and goes through it once. `outputs` are all that will be written.
    /// It throws if there are no cards, since doing nothing must not read as a success.
    package func plan(_ deck: Deck, writing outputs: [Output] = [], isIncremental: Bool = false) throws -> Plan {
        let plan = try deck.plan(options: options, writing: outputs, isIncremental: isIncremental)
        try Cancellation.check()
        try plan.requireCards()
        return plan
    }

    private func write(
        _ deck: Deck, to destination: Destination, as format: PictureFormat, size: PictureSize?, isIncremental: Bool,
        withGallery: Bool
    ) throws(CardError) -> WrittenDeck {
        try CardError.wrapping {
            let options = try options(forCallAt: size, as: format)
            var outputs = Exporter.outputs(at: destination, isIncremental: isIncremental)
            if withGallery { outputs += Pages.galleryOutputs(in: destination.folder, isLive: false) }
            let plan = try plan(deck, writing: outputs, isIncremental: isIncremental)
            let exporter = try Exporter(
                plan, to: destination, format: format, engine: engine, options: options, isIncremental: isIncremental,
                listsElements: withGallery)

            var written = WrittenDeck(diagnostics: plan.warnings)
            var shown: [Exporter.Outcome] = []
            for outcome in exporter.run() {
                written.files += outcome.pictures.filter { !$0.isRepeat }.map(\.path)
                written.diagnostics += outcome.summary.diagnostics
                if withGallery { shown.append(outcome) }
            }
            guard withGallery else { return written }

            try Cancellation.check()
            try Pages.writeGallery(shown, notes: [], in: destination.folder, isLive: false)
            written.files.append(Pages.path(in: destination.folder))
            return written
        }
    }

    private func write(_ whole: Deck, as kind: SheetKind, to path: String, file: MemoryFile?) throws(CardError)
        -> WrittenDeck
    {
        var written = WrittenDeck()
        do {
            var options = try options(forCallAt: nil)
            let deck = whole.taking(sides: kind.sides(among: whole.options.sides))
            let plan = try plan(deck, writing: file == nil ? [kind.output(at: path)] : [])
            guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }

            var sheet = try kind.start(at: path, file: file, plan: plan, engine: engine, options: &options)
            written.diagnostics = plan.warnings
            written.files = try sheet.make(from: plan, options: options) { written.diagnostics += $0.diagnostics }
            return written
        } catch {
            throw CardError(written.diagnostics + Diagnostic.all(in: error))
        }
    }

    /// If the deck cannot be started, it has one result, which says why. The first has the warnings of the run.
    private func start(_ deck: Deck, as format: PictureFormat, size: PictureSize?) -> StartedDeck {
        do {
            let options = try options(forCallAt: size, as: format)
            let plan = try plan(deck)
            let cards = plan.run(options: options, lead: .pictures) { [engine] entry, options in
                var card = PreparedCard(entry, sides: plan.selection.takenSides, engine: engine, options: options)
                let runWarnings = entry.isFirstOfRun ? plan.warnings : []
                let warnings = runWarnings + card.summary.diagnostics
                let pictures = card.draw { face in
                    var picture = try ExportedPicture(of: face.layout, as: format, engine: engine, options: options)
                    picture.warnings = warnings
                    return (face.side, picture)
                }
                return ExportedCard(
                    name: card.summary.name,
                    pictures: Dictionary(uniqueKeysWithValues: pictures),
                    diagnostics: runWarnings + card.summary.diagnostics)
            }
            return StartedDeck(total: plan.cardCount, cards: cards)
        } catch {
            var failure = [ExportedCard(name: "deck", pictures: [:], diagnostics: Diagnostic.all(in: error))]
            return StartedDeck(total: 1, cards: Pipeline(jobs: 1, lead: 1, source: { failure.popLast() }) { $0 })
        }
    }
}

/// A deck whose cards are being drawn.
struct StartedDeck {
    let total: Int
    let cards: Pipeline<ExportedCard>
}
