import CardPressDrawing
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressSupport

/// Writes a deck's pictures to files.
package final class Exporter: Sendable {
    /// One side of a card on the disk.
    package struct PictureFile: Sendable {
        package let side: Side
        package let path: String
        package let width: Int
        package let height: Int
        /// Whether the file that was there already is kept.
        package let isUnchanged: Bool
        /// Whether it is a shared back that another card has written.
        package var isRepeat: Bool = false
        /// In painting order. It is empty unless the exporter lists elements.
        package var elements: [ElementPlace] = []
    }

    /// What became of one card.
    package struct Outcome: Sendable {
        package let summary: CardSummary
        package let pictures: [PictureFile]
        /// For a card that failed: the files of an earlier run that are still there.
        package var olderPictures: [String] = []
    }

    /// A picture that is complete, but not yet in its place.
    private struct StagedPicture {
        let picture: PictureFile
        let layout: LaidOutFace
        /// Nil if there is nothing left to put in place.
        let file: OutputFile?
    }

    private let plan: Plan
    private let destination: Destination
    private let format: PictureFormat
    private let engine: RenderEngine
    private let options: RenderOptions
    /// Nil unless the run is incremental.
    private let incremental: IncrementalRun?
    private let sharedBack: SharedBack?
    private let listsElements: Bool

    /// Makes the output folder. It throws if the plan has conflicts.
    package init(
        _ plan: Plan,
        to destination: Destination,
        format: PictureFormat = .png,
        engine: RenderEngine,
        options: RenderOptions,
        isIncremental: Bool,
        listsElements: Bool = false
    ) throws {
        guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }
        self.plan = plan
        self.destination = destination
        self.format = format
        self.engine = engine
        var options = options
        options.surface = format.surface
        self.options = options
        self.listsElements = listsElements
        sharedBack = plan.selection.sharesBack ? try SharedBack(plan, engine: engine, options: options) : nil

        let folder = destination.folder
        try Files.makeFolder(folder)
        // An incremental run may write no file at all.
        if isIncremental { TemporaryFile.removeLeftovers(in: folder) }
        incremental =
            isIncremental
            ? try IncrementalRun(
                folder: folder, shard: plan.selection.shard, engine: engine, options: options, format: format)
            : nil
    }

    /// What a run writes: the pictures, and the journal if it is incremental.
    package static func outputs(at destination: Destination, replacing: Output.Clearance? = nil, isIncremental: Bool)
        -> [Output]
    {
        let pictures = Output("the pictures", at: destination, option: .output, replacing: replacing)
        return isIncremental ? [pictures, Journal.output(in: destination.folder)] : [pictures]
    }

    /// For a run that writes nothing. No input can lie in this folder, so the only conflicts are names that collide.
    package static let outputsOfCheck: [Output] = outputs(at: .folder("/dev/null", suffix: "png"), isIncremental: false)

    package func run() -> Pipeline<Outcome> {
        plan.run(options: options, lead: .summaries) { [self] entry, options in export(entry, options: options) }
    }

    private func export(_ entry: DeckEntry, options: RenderOptions) -> Outcome {
        let loaded = LoadedCard(entry, sides: plan.selection.takenSides, engine: engine, language: options.language)
        let inputs = incremental?.inputs(of: loaded) ?? [:]
        if !listsElements, sharedBack == nil, let outcome = outcomeIfUnchanged(loaded, inputs: inputs) {
            return outcome
        }

        // Both sides are complete before either appears.
        var card = PreparedCard(loaded, engine: engine, options: options)
        let stagedPictures = card.draw { face in
            guard face.side == .back, let sharedBack else { return try stage(face, named: face.name, options: options) }
            return try stage(face, as: sharedBack, options: options)
        }
        var pictures: [PictureFile] = []
        do {
            try Cancellation.check()
            try OutputFile.commit(together: stagedPictures.compactMap(\.file))
            pictures = stagedPictures.map(\.picture)
            for staged in stagedPictures where !staged.picture.isRepeat {
                incremental?.record(
                    staged.picture, showing: staged.layout, of: card, inputs: inputs[staged.picture.side])
            }
        } catch {
            card.report([Diagnostic(error)])
        }

        var outcome = Outcome(summary: card.summary, pictures: pictures)
        if card.summary.hasFailed { outcome.olderPictures = olderPictures(of: card.summary) }
        return outcome
    }

    /// Nil unless every picture of the card was made from the inputs that it has now.
    private func outcomeIfUnchanged(_ card: LoadedCard, inputs: [Side: UInt64]) -> Outcome? {
        guard let incremental, !inputs.isEmpty else { return nil }
        let summary = card.summary
        var pictures: [PictureFile] = []
        for side in card.faces.map(\.side) {
            let path = destination.path(of: side.pictureName(ofCard: summary.name))
            guard let entry = incremental.entry(for: path, madeFrom: inputs[side]) else { return nil }
            pictures.append(
                PictureFile(side: side, path: path, width: entry.width, height: entry.height, isUnchanged: true))
        }
        return Outcome(summary: summary, pictures: pictures)
    }

    /// It is put in its place at once, since other cards count on it.
    private func stage(_ face: PreparedCard.Face, as shared: SharedBack, options: RenderOptions) throws -> StagedPicture
    {
        let picture = try shared.picture {
            let name = plan.selection.pictureName(of: .back, ofCard: face.name)
            let staged = try stage(face, named: name, options: options)
            try staged.file?.commit()
            return staged.picture
        }
        return StagedPicture(picture: picture, layout: face.layout, file: nil)
    }

    private func stage(_ face: PreparedCard.Face, named name: String, options: RenderOptions) throws -> StagedPicture {
        let path = destination.path(of: name)
        let drawing = face.layout.drawing
        let isUnchanged = incremental?.hasSameDrawing(at: path, as: face.layout) ?? false

        var file: OutputFile?
        if !isUnchanged {
            let pieces = try engine.file(of: drawing, as: format, options: options)
            file = try OutputFile(path)
            try file?.append(pieces)
        }

        let picture = PictureFile(
            side: face.side,
            path: path,
            width: drawing.list.width,
            height: drawing.list.height,
            isUnchanged: isUnchanged,
            elements: listsElements ? drawing.elements.map { ElementPlace($0, on: drawing.canvas) } : [])
        return StagedPicture(picture: picture, layout: face.layout, file: file)
    }

    private func olderPictures(of card: CardSummary) -> [String] {
        var older: [String] = []
        for side in plan.selection.takenSides where !plan.selection.isShared(side) {
            let path = destination.path(of: side.pictureName(ofCard: card.name))
            // When the destination is one file, both sides have the same path.
            if !older.contains(path), FileStamp(path)?.isRegular == true { older.append(path) }
        }
        return older
    }
}

/// The one picture that is the back of every card of a run.
final class SharedBack: Sendable {
    private let written = Locked<Exporter.PictureFile?>(nil)

    /// Lays out every back, and throws if two differ or a card has none. A back that fails is left for its card to report.
    init(_ plan: Plan, engine: RenderEngine, options: RenderOptions) throws {
        guard plan.selection.shard == nil else {
            throw Failure(
                .invalidOption, "\(OptionName.sharesBack) needs the whole deck, not a shard", hint: "leave it out")
        }
        let backs = plan.run(options: options, lead: .summaries) { entry, options in
            var card = PreparedCard(entry, sides: [.back], engine: engine, options: options)
            let digest = card.draw(\.layout.drawing.list.digest).first
            return (summary: card.summary, digest: digest, hasFront: card.hasFront)
        }

        var first: (title: String, digest: Digest)?
        for back in backs {
            let title = back.summary.title
            if back.hasFront, !back.summary.hasBack, !back.summary.hasFailed {
                throw Self.refusal("the card \(title.quoted) has no back", at: back.summary.location)
            }
            guard let digest = back.digest else { continue }
            let expected = first ?? (title: title, digest: digest)
            first = expected
            guard digest != expected.digest else { continue }
            throw Self.refusal(
                "the backs of \(expected.title.quoted) and \(title.quoted) differ", at: back.summary.location)
        }
    }

    private static func refusal(_ message: String, at location: Diagnostic.Location) -> CardError {
        CardError(
            .invalidOption, message,
            hint: "leave out \(OptionName.sharesBack), or take cards with one back by \(OptionName.only)",
            at: location)
    }

    /// The first card to ask writes it, and the others wait for that.
    func picture(writing write: () throws -> Exporter.PictureFile) throws -> Exporter.PictureFile {
        try written.withLock { written in
            if var picture = written {
                picture.isRepeat = true
                return picture
            }
            let picture = try write()
            written = picture
            return picture
        }
    }
}
