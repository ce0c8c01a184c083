import CardModel
import Drawing
import Raster
import Rendering
import Resolve
import Support
import TextFormats

/// Writes a deck's pictures to files, and with a journal passes over those that would come out as before.
package final class Exporter: Sendable {
    package struct Picture: Sendable {
        package let side: Side
        package let path: String
        package let width: Int
        package let height: Int
        /// Whether the file that was there already is kept.
        package let isUnchanged: Bool
    }

    /// What became of one card.
    package struct Outcome: Sendable {
        package let summary: CardSummary
        package let pictures: [Picture]
        /// For a card that failed: the files of an earlier run that are still there.
        package var olderPictures: [String] = []
    }

    /// A picture that is complete, but not yet in its place.
    private struct StagedPicture {
        let picture: Picture
        /// Nil if it is unchanged.
        let file: OutputFile?
        /// Nil without a journal.
        let drawing: UInt64?
    }

    private struct History: Sendable {
        let journal: Journal
        let fingerprints: Fingerprints
    }

    private let plan: Plan
    private let destination: Destination
    private let format: PictureFormat
    private let engine: RenderEngine
    private let options: RenderOptions
    /// Nil unless the run is incremental.
    private let history: History?

    /// Makes the output folder.
    package init(
        _ plan: Plan,
        to destination: Destination,
        format: PictureFormat = .png,
        engine: RenderEngine,
        options: RenderOptions,
        isIncremental: Bool
    ) throws {
        self.plan = plan
        self.destination = destination
        self.format = format
        self.engine = engine
        self.options = options

        try Files.makeFolder(destination.folder)
        if isIncremental {
            history = History(
                journal: try Journal(folder: destination.folder, shard: plan.selection.shard),
                fingerprints: Fingerprints(engine: engine, options: options, format: format))
        } else {
            history = nil
        }
    }

    package func run() -> Pipeline<Outcome> {
        plan.run(options: options, lead: .summaries) { [self] entry, options in export(entry, options: options) }
    }

    private func export(_ entry: DeckEntry, options: RenderOptions) -> Outcome {
        let loaded = LoadedCard(entry, sides: plan.selection.sides, engine: engine)
        var inputs = history?.fingerprints.inputs(of: loaded) ?? [:]
        if let outcome = outcomeIfUnchanged(loaded, inputs: inputs) { return outcome }

        var card = PreparedCard(loaded, engine: engine, options: options)
        if history != nil, !isSettledByInputs(card) { inputs = [:] }

        // Both sides are complete before either appears.
        let staged = card.draw { try stage($0, options: options) }
        var pictures: [Picture] = []
        do {
            for side in staged {
                try commit(side, inputs: inputs[side.picture.side])
                pictures.append(side.picture)
            }
        } catch {
            card.report([Diagnostic(error)])
        }

        var outcome = Outcome(summary: card.summary, pictures: pictures)
        if card.summary.hasFailed { outcome.olderPictures = olderPictures(of: outcome) }
        return outcome
    }

    /// The quick way to pass over a card, without laying it out.
    private func outcomeIfUnchanged(_ card: LoadedCard, inputs: [Side: UInt64]) -> Outcome? {
        guard let journal = history?.journal, card.resolved.front != nil else { return nil }
        guard card.entry.fileDiagnostics.isEmpty, card.resolved.diagnostics.isEmpty, engine.fonts.warnings.isEmpty
        else {
            return nil
        }

        let summary = card.summary
        var pictures: [Picture] = []
        for face in card.faces {
            let path = destination.path(of: face.side.pictureName(ofCard: summary.name))
            guard let now = inputs[face.side], let known = journal.entry(for: path), known.inputs == now else {
                return nil
            }
            pictures.append(
                Picture(side: face.side, path: path, width: known.width, height: known.height, isUnchanged: true))
        }
        return Outcome(summary: summary, pictures: pictures)
    }

    /// Warnings must be given again next time, and installed fonts come and go.
    private func isSettledByInputs(_ card: PreparedCard) -> Bool {
        card.summary.diagnostics.isEmpty && card.faces.allSatisfy(\.layout.systemFonts.isEmpty)
    }

    private func stage(_ face: PreparedCard.Face, options: RenderOptions) throws -> StagedPicture {
        let path = destination.path(of: face.name)
        let drawing = history?.fingerprints.drawing(of: face.layout)
        let isUnchanged = drawing != nil && history?.journal.entry(for: path)?.drawing == drawing

        var file: OutputFile?
        if !isUnchanged {
            let pieces = try engine.file(of: face.layout.drawing, as: format, options: options)
            file = try OutputFile(path)
            try file?.append(pieces)
        }

        let list = face.layout.drawing.list
        let picture = Picture(
            side: face.side, path: path, width: list.width, height: list.height, isUnchanged: isUnchanged)
        return StagedPicture(picture: picture, file: file, drawing: drawing)
    }

    private func commit(_ staged: StagedPicture, inputs: UInt64?) throws {
        try staged.file?.commit()
        let picture = staged.picture
        let hasNews = !picture.isUnchanged || inputs != nil
        guard let journal = history?.journal, let drawing = staged.drawing, hasNews else { return }
        let entry = Journal.Entry(inputs: inputs, drawing: drawing, width: picture.width, height: picture.height)
        journal.add(entry, for: picture.path)
    }

    /// With the front first.
    private func olderPictures(of outcome: Outcome) -> [String] {
        let paths = Set(plan.selection.sides.map { destination.path(of: $0.pictureName(ofCard: outcome.summary.name)) })
        return paths.subtracting(outcome.pictures.map(\.path))
            .filter { FileStamp($0)?.isRegular == true }
            .sorted(by: >)
    }
}
