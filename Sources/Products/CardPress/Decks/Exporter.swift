import CardFormats
import CardModel
import Resolve
import Support

/// Writes a deck's pictures to files.
package final class Exporter: Sendable {
    package struct Picture: Sendable {
        package let side: Side
        package let path: String
        package let width: Int
        package let height: Int
        package var isUnchanged: Bool = false
    }

    package struct Outcome: Sendable {
        package var summary: CardSummary
        package var pictures: [Picture] = []
        /// For a card that failed: the files of an earlier run that are still there.
        package var olderPictures: [String] = []
    }

    private let renderer: Renderer
    private let plan: Plan
    private let destination: Destination
    private let jpegQuality: Int?
    private let journal: Journal?
    /// Of all that bears on every file.
    private let settings: Digest
    private let fileDigests = Cache<Digest?>(entries: 4096)

    /// Without a `jpegQuality` the files are PNG.
    package init(
        _ plan: Plan, to destination: Destination, renderer: Renderer, jpegQuality: Int? = nil, isIncremental: Bool
    ) throws {
        (self.renderer, self.plan, self.destination, self.jpegQuality) = (renderer, plan, destination, jpegQuality)
        let (folder, options) = (FilePath.folder(of: destination.path(of: "x")), renderer.options)
        try Files.makeFolder(folder)
        journal = isIncremental ? try Journal(folder: folder, shard: plan.selection.shard) : nil
        settings = Digest { digest in
            guard isIncremental else { return }
            for (name, version) in Release.components.sorted(by: <) { digest.add(name + version) }
            for flag in [options.prefersSmallFiles, options.showsGuides, options.usesSystemFonts] { digest.add(flag) }
            for number in [jpegQuality, options.width] { digest.add(number ?? 0) }
            for number in [options.scale, options.bleed?.value ?? -1] { digest.add(number) }
            for text in [options.language, options.bleed?.unit.rawValue, options.root] { digest.add(text ?? "") }
        }
    }

    package func run() -> Pipeline<Outcome> {
        plan.run(jobs: renderer.jobs, lead: 64) { [self] in export($0, jobs: $1) }
    }

    private func export(_ entry: DeckEntry, jobs: Int) -> Outcome {
        var inputs: UInt64 = 0
        if let journal, entry.shared.isEmpty, renderer.fonts.warnings.isEmpty {
            let outline = entry.source.read(true)
            inputs = digest(of: entry, outline: outline)
            if inputs != 0, let outcome = unchanged(entry, outline: outline, inputs: inputs, journal: journal) {
                return outcome
            }
        }
        var card = PreparedCard(entry, sides: plan.selection.sides, renderer: renderer)
        // Warnings must be given again next time, and installed fonts come and go.
        if journal != nil,
            !card.summary.diagnostics.isEmpty || card.faces.contains(where: { !$0.layout.systemFonts.isEmpty })
        {
            inputs = 0
        }
        let drawn = card.draw { try draw($0, jobs: jobs) }
        var outcome = Outcome(summary: card.summary)
        do {
            // Both sides are complete before either appears.
            for (picture, file, drawing) in drawn {
                try file?.commit()
                outcome.pictures.append(picture)
                if file != nil || inputs != 0 {
                    journal?.record(
                        picture.path, inputs: inputs, drawing: drawing, width: picture.width, height: picture.height)
                }
            }
        } catch { outcome.summary.diagnostics += renderer.finalised([Diagnostic(error)], card: card.summary.title) }
        guard outcome.summary.hasFailed else { return outcome }
        let paths = Set(plan.selection.sides.map { destination.path(of: card.summary.name + $0.suffix) })
        outcome.olderPictures = paths.subtracting(outcome.pictures.map(\.path)).filter {
            FileStamp($0)?.isRegular == true
        }.sorted(by: >)
        return outcome
    }

    /// The file is nil when the one that is there shows the same.
    private func draw(_ face: PreparedCard.Face, jobs: Int) throws -> (Picture, OutputFile?, drawing: UInt64) {
        let (layout, path) = (face.layout, destination.path(of: face.name))
        var picture = Picture(side: face.side, path: path, width: layout.list.width, height: layout.list.height)
        let drawing = Digest { digest in
            for part in journal == nil ? [] : [settings, layout.list.digest] { digest.add(part) }
            digest.add(layout.metrics.dpi)
        }.low
        picture.isUnchanged = journal?.entry(for: path)?.drawing == drawing
        guard !picture.isUnchanged else { return (picture, nil, drawing) }
        let pieces =
            try jpegQuality.map { [try renderer.jpegFile(layout, quality: $0, jobs: jobs)] }
            ?? renderer.pngFile(layout, jobs: jobs)
        let file = try OutputFile(path)
        try file.append(pieces)
        return (picture, file, drawing)
    }

    /// The quick way to skip a card, without reading all of it or laying it out.
    private func unchanged(_ entry: DeckEntry, outline: CardSource.Sides, inputs: UInt64, journal: Journal) -> Outcome?
    {
        var outcome = Outcome(summary: CardSummary(entry, front: outline.front))
        for side in plan.selection.sides where side == .front || outline.back != nil {
            let path = destination.path(of: outcome.summary.name + side.suffix)
            guard let known = journal.entry(for: path), known.inputs == inputs else { return nil }
            outcome.pictures.append(
                Picture(side: side, path: path, width: Int(known.width), height: Int(known.height), isUnchanged: true))
        }
        return outcome
    }

    /// Of the card's source and the content of each file it names; 0 if one cannot be read.
    private func digest(of entry: DeckEntry, outline: CardSource.Sides) -> UInt64 {
        var digest = Digest.Builder()
        for part in [settings, renderer.fonts.digest, entry.source.digest()] { digest.add(part) }
        for files in outline.cards.map(\.namedFiles) {
            let contents = (files.images + [files.back].compactMap { $0 }).map { path in
                fileDigests.value(for: Digest(path)) {
                    (try? renderer.access.open(path, as: .image)).flatMap { _ in try? Digest(Files.read(path)) }
                }
            }
            for part in contents + files.fonts.map({ try? renderer.fonts.open($0).digest }) {
                guard let part else { return 0 }
                digest.add(part)
            }
        }
        return outline.front == nil || !outline.diagnostics.isEmpty ? 0 : digest.digest.low
    }
}
