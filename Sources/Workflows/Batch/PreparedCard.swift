import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport

/// A card of a deck, laid out and ready to paint. It gathers the card's problems as the work goes on.
package struct PreparedCard: Sendable {
    package struct Face: Sendable {
        package let side: Side
        /// What its picture is called, without the extension.
        package let name: String
        package let layout: LaidOutFace
    }

    package private(set) var summary: CardSummary
    package private(set) var faces: [Face] = []
    private let card: LoadedCard
    private let engine: RenderEngine
    private let options: RenderOptions

    /// `adjust` may change the options for each side, as a sheet does to fit a card into its cell.
    package init(
        _ entry: DeckEntry,
        sides: [Side],
        engine: RenderEngine,
        options: RenderOptions,
        adjust: (inout RenderOptions, Card) -> Void = { _, _ in }
    ) {
        let card = LoadedCard(entry, sides: sides, engine: engine, language: options.language)
        self.init(card, engine: engine, options: options, adjust: adjust)
    }

    init(
        _ card: LoadedCard,
        engine: RenderEngine,
        options: RenderOptions,
        adjust: (inout RenderOptions, Card) -> Void = { _, _ in }
    ) {
        self.card = card
        self.engine = engine
        self.options = options
        summary = card.summary

        var diagnostics = card.resolved.diagnostics
        for face in card.faces {
            var faceOptions = options.drawing(face.side)
            adjust(&faceOptions, face.loaded.face.card)
            do {
                let layout = try engine.layOut(face.loaded, options: faceOptions)
                faces.append(Face(side: face.side, name: face.side.pictureName(ofCard: summary.name), layout: layout))
                diagnostics += layout.diagnostics
            } catch {
                diagnostics += error.diagnostics
            }
        }

        summary.diagnostics = options.reported(card.entry.fileDiagnostics, card: nil)
        summary.diagnostics += options.reported(diagnostics, card: hasFront ? summary.title : nil)
    }

    /// False for a card that is skipped, or cannot be read.
    var hasFront: Bool { card.resolved.front != nil }

    /// `paint` for each face. It gives nothing if the card has failed, or fails now.
    package mutating func draw<Output>(_ paint: (Face) throws -> Output) -> [Output] {
        guard !summary.hasFailed else { return [] }
        do {
            return try faces.map(paint)
        } catch {
            report(engine.diagnostics(for: error, in: card.faces.map(\.loaded), at: summary.location))
            return []
        }
    }

    package mutating func warn(_ failure: Failure) {
        report([Diagnostic(failure, severity: .warning, at: summary.location)])
    }

    /// Finds the damage that only decoding shows, on both sides.
    mutating func verifyImages() {
        report(card.resolved.faces.flatMap { engine.damagedImages(in: engine.load($0, language: options.language)) })
    }

    package mutating func report(_ diagnostics: [Diagnostic]) {
        summary.diagnostics += options.reported(diagnostics, card: summary.title)
    }
}

/// A card of a deck, resolved and with its files opened. That is enough to tell whether it has changed.
struct LoadedCard: Sendable {
    struct Face: Sendable {
        let side: Side
        let loaded: LoadedFace
    }

    let entry: DeckEntry
    let resolved: ResolvedCard
    /// The sides that were asked for, as far as the card has them.
    let faces: [Face]

    init(_ entry: DeckEntry, sides: [Side], engine: RenderEngine, language: String?) {
        let resolved = entry.pending.resolve()
        self.entry = entry
        self.resolved = resolved
        faces = sides.compactMap { side in
            resolved[side].map { Face(side: side, loaded: engine.load($0, language: language)) }
        }
    }

    var summary: CardSummary { CardSummary(entry, resolved: resolved) }
}

/// What there is to say of a card after a run, apart from its pictures.
package struct CardSummary: Sendable {
    /// What its pictures are called.
    package let name: String
    /// What people call it.
    package let title: String
    package let location: Diagnostic.Location
    package let tags: [String]
    package let copies: Int
    package let hasBack: Bool
    package var diagnostics: [Diagnostic] = []

    package var hasFailed: Bool { diagnostics.hasErrors }

    init(_ entry: DeckEntry, resolved: ResolvedCard) {
        let front = resolved.front?.card
        name = entry.outputName(for: front)
        let given = front?.name?.trimmed ?? ""
        title = given.isEmpty ? name : given
        location = entry.pending.location
        tags = front?.tags ?? []
        copies = front?.count ?? 1
        hasBack = resolved.back != nil
    }
}
