import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressResolve
import CardPressSupport

/// A card of a deck while a thread works on it. It starts resolved and with its files opened, which is enough to tell
/// whether it has changed. Then it is laid out and painted, and gathers its problems on the way.
package struct DeckCard {
    package let engine: RenderEngine
    package let options: RenderOptions
    package internal(set) var result: CardResult<Never>
    /// Those that could be laid out, with the front first.
    package private(set) var faces: [(side: Side, layout: LaidOutFace)] = []
    let resolved: ResolvedCard
    /// The sides that were asked for, as far as the card has them.
    let loaded: [(side: Side, face: LoadedFace)]
    private let fileDiagnostics: [Diagnostic]

    init(_ entry: DeckEntry, sides: [Side], engine: RenderEngine, options: RenderOptions) {
        let (card, name) = entry.resolve()
        let resolved = card.resolved
        self.engine = engine
        self.options = options
        self.resolved = resolved
        fileDiagnostics = entry.fileDiagnostics
        loaded = sides.compactMap { side in
            guard var face = resolved[side].map({ engine.load($0, language: options.language) }) else { return nil }
            face.textPart = card.parts[side]
            return (side, face)
        }

        let front = resolved.front?.card
        let title = front?.name?.trimmed ?? ""
        result = CardResult(
            name: name,
            title: title.isEmpty ? name : title + DeckEntry.suffix(ofContinued: entry.continued?.index ?? 0),
            location: entry.pending.location,
            tags: front?.tags ?? [], copies: front?.count ?? 1, hasBack: resolved.back != nil)
    }

    /// Whether reading it has found nothing to report.
    var isReadCleanly: Bool { fileDiagnostics.isEmpty && resolved.diagnostics.isEmpty }

    /// `adjust` may change the options for each side, as a sheet does to fit a card into its cell.
    package mutating func layOut(adjust: (inout RenderOptions, Card) -> Void = { _, _ in }) {
        var diagnostics = resolved.diagnostics
        for (side, face) in loaded {
            var faceOptions = options.drawing(side)
            adjust(&faceOptions, face.face.card)
            do {
                let layout = try engine.layOut(face, options: faceOptions)
                faces.append((side, layout))
                // A card with a mistake is not divided, so its text only seems too long.
                let isUndivided = face.face.canContinue && resolved.diagnostics.hasErrors
                diagnostics += layout.diagnostics.filter { !isUndivided || $0.code != .textCut }
            } catch {
                diagnostics += error.diagnostics
            }
        }

        result.diagnostics = options.reported(fileDiagnostics, card: nil)
        result.diagnostics += options.reported(diagnostics, card: resolved.front == nil ? nil : result.title)
    }

    /// `body` for each face that is laid out. It gives nothing if the card has failed, or fails now.
    package mutating func paint<Picture>(_ body: (DeckCard, Side, LaidOutFace) throws -> Picture) -> [Side: Picture] {
        guard !result.hasFailed else { return [:] }
        do {
            return Dictionary(uniqueKeysWithValues: try faces.map { ($0.side, try body(self, $0.side, $0.layout)) })
        } catch {
            report(engine.diagnostics(for: error, in: loaded.map(\.face), at: result.location))
            return [:]
        }
    }

    /// Finds the damage that only decoding shows, on both sides.
    package mutating func verifyImages() {
        report(resolved.faces.flatMap { engine.damagedImages(in: engine.load($0, language: options.language)) })
    }

    /// That of one side.
    package mutating func noteInk(_ coverage: Int) {
        result.inkCoverage = max(result.inkCoverage ?? 0, coverage)
    }

    package mutating func report(_ diagnostics: [Diagnostic]) {
        result.diagnostics += options.reported(diagnostics, card: result.title)
    }
}
