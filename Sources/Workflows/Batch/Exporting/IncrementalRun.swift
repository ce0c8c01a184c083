import CardPressModel
import CardPressRendering
import CardPressResolve

/// The rules by which `--incremental` keeps a picture that is there already.
///
/// A card is first held against the journal by its inputs, and is not even laid out if they match. Otherwise each of
/// its pictures is held against it by its drawing, and is not painted if that matches. See `Fingerprints`.
struct IncrementalRun: Sendable {
    private let journal: Journal
    private let fingerprints: Fingerprints
    /// Then any card may have warnings that an earlier run did not give.
    private let hasRunWarnings: Bool

    init(folder: String, shard: Selection.Shard?, engine: RenderEngine, options: RenderOptions, format: PictureFormat)
        throws
    {
        journal = try Journal(folder: folder, shard: shard)
        fingerprints = Fingerprints(engine: engine, options: options, format: format)
        hasRunWarnings = !engine.fonts.warnings.isEmpty || options.checksPrint
    }

    /// The fingerprint of each side's inputs. A card that has something to report has none, since it must be laid out
    /// for that to be told.
    func inputs(of card: LoadedCard) -> [Side: UInt64] {
        let hasProblems = hasRunWarnings || !card.entry.fileDiagnostics.isEmpty || !card.resolved.diagnostics.isEmpty
        return hasProblems ? [:] : fingerprints.inputs(of: card)
    }

    /// What the journal knows of the picture at `path`, if it was made from these inputs.
    func entry(for path: String, madeFrom inputs: UInt64?) -> Journal.Entry? {
        guard let inputs, let entry = journal.entry(for: path), entry.inputs == inputs else { return nil }
        return entry
    }

    /// Whether the picture at `path` shows what `face` would.
    func hasSameDrawing(at path: String, as face: LaidOutFace) -> Bool {
        journal.entry(for: path)?.drawing == fingerprints.drawing(of: face)
    }

    /// Journals a picture that is now in its place. Its inputs are left out if they do not settle what a run makes of
    /// it: layout's warnings must be given again next time, and installed fonts come and go.
    func record(_ file: Exporter.PictureFile, showing face: LaidOutFace, of card: PreparedCard, inputs: UInt64?) {
        let isSettled = card.summary.diagnostics.isEmpty && face.systemFonts.isEmpty
        let settlingInputs = isSettled ? inputs : nil
        // The entry that is there has the drawing already, so only inputs would be new.
        if file.isUnchanged, settlingInputs == nil { return }

        let entry = Journal.Entry(
            inputs: settlingInputs,
            drawing: fingerprints.drawing(of: face),
            width: file.width,
            height: file.height)
        journal.add(entry, for: file.path)
    }
}
