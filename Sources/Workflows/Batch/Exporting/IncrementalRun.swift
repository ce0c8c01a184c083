import CardPressModel
import CardPressRendering
import CardPressSupport

/// The rules by which an incremental run keeps a picture that is there already. It has two fingerprints of each.
///
/// A picture's *inputs* are the card's source and the bytes of its files. If they match the journal, the card is not
/// even laid out, so an unchanged deck costs little. Its *drawing* is its draw list, which stays the same when an edit
/// touches only other cards. If that matches, it is not painted.
struct IncrementalRun: Sendable {
    private let journal: Journal
    /// Of all that bears on every file of the run.
    private let settings: Digest
    private let setupFonts: Digest
    /// Then any card may have warnings that an earlier run did not give.
    private let hasRunWarnings: Bool

    init(journal: Journal, engine: RenderEngine, options: RenderOptions, format: PictureFormat) {
        self.journal = journal
        setupFonts = engine.fonts.digest
        hasRunWarnings = !engine.fonts.warnings.isEmpty || options.checksPrint
        settings = Digest { digest in
            for (name, version) in Release.components.sorted(by: <) {
                digest.add(name + version)
            }
            // The surface is left out because the format settles it.
            digest.add(format.suffix)
            digest.add(format.quality ?? 0)
            digest.add(options.compression.rawValue)
            switch options.size {
            case .scale(let factor): digest.add(factor)
            case .width(let width): digest.add("\(width) px")
            }
            digest.add(options.bleed?.value ?? -1)
            digest.add(options.bleed?.unit.rawValue ?? "")
            digest.add(options.extendsBleed)
            digest.add(options.rotation.rawValue)
            digest.add(options.showsGuides)
            digest.add(options.language ?? "")
            digest.add(engine.setup.usesSystemFonts)
            digest.add(engine.setup.root ?? "")
        }
    }

    /// For each side whose files could all be read. A card that has something to report has none, since it must be
    /// laid out for that to be told.
    func inputs(of card: DeckCard) -> [Side: UInt64] {
        guard !hasRunWarnings, card.isReadCleanly else { return [:] }
        let source = card.resolved.sourceDigest()
        var inputs: [Side: UInt64] = [:]
        for (side, face) in card.loaded {
            guard let files = face.filesDigest else { continue }
            inputs[side] =
                Digest(combining: settings, setupFonts, source, side.rawValue, files, face.textPart?.digest ?? .zero)
                .low
        }
        return inputs
    }

    /// The picture at `path`, if it was made from these inputs.
    func picture(at path: String, madeFrom inputs: UInt64?) -> WrittenPicture? {
        guard let entry = journal.entry(for: path), entry.inputs == inputs else { return nil }
        return WrittenPicture(path: path, width: Int(entry.width), height: Int(entry.height), isUnchanged: true)
    }

    /// Whether the picture at `path` shows what `face` would.
    func hasSameDrawing(at path: String, as face: LaidOutFace) -> Bool {
        journal.entry(for: path)?.drawing == drawing(of: face)
    }

    /// Journals a picture that is now in its place. Its inputs are left out if they do not settle what a run makes of
    /// it: layout's warnings must be given again next time, and installed fonts come and go.
    func record(_ picture: WrittenPicture, showing face: LaidOutFace, of card: DeckCard, inputs: UInt64?) {
        let isSettled = card.result.diagnostics.isEmpty && face.systemFonts.isEmpty
        let settlingInputs = isSettled ? inputs : nil
        // The entry that is there has the drawing already, so only inputs would be new.
        if picture.isUnchanged, settlingInputs == nil { return }
        journal.add(picture, inputs: settlingInputs, drawing: drawing(of: face))
    }

    private func drawing(of face: LaidOutFace) -> UInt64 {
        Digest(combining: settings, face.drawing.list.digest, face.scene.metrics.dpi).low
    }
}

/// What an output folder's pictures were made from. An entry is appended as each picture appears, so a killed run
/// loses nothing. It is only a cache: whatever cannot be read or does not match is drawn again.
final class Journal: Sendable {
    /// What is known of a picture. A journal file is these, one after another, as they lie in memory.
    struct Entry: BitwiseCopyable {
        fileprivate let picture: PictureKey
        /// 0 if the card had a warning or used an installed font.
        let inputs: UInt64
        let drawing: UInt64
        let width: Int32
        let height: Int32
    }

    /// One state of one picture.
    fileprivate struct PictureKey: Hashable, BitwiseCopyable {
        /// The digest of its file name.
        let name: Digest
        /// Of its size and time, so that one changed by anything else is not trusted.
        let sizeAndTime: UInt64
    }

    private static let filePrefix = ".cardpress-journal"
    private static let entrySize = MemoryLayout<Entry>.size

    private let entries: [PictureKey: Entry]
    private let descriptor: Int32

    /// Each shard writes a file of its own and reads them all.
    init(folder: String, shard: (index: Int, count: Int)?) throws {
        let ownName = Self.filePrefix + (shard.map { "-\($0.index)-of-\($0.count)" } ?? "")
        let ownPath = FilePath.join(folder, ownName)
        var entries: [PictureKey: Entry] = [:]
        var ownEntries: [Entry] = []
        for path in Self.paths(in: folder) {
            let found = Self.entries(in: (try? Files.read(path)) ?? [])
            for stored in found {
                entries[stored.picture] = stored
            }
            if path == ownPath { ownEntries = found }
        }
        self.entries = entries

        try Self.start(ownPath, with: ownEntries)
        descriptor = open(ownPath, O_WRONLY | O_APPEND | O_NOFOLLOW | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure(cannot: "write \(ownPath)") }
    }

    deinit {
        close(descriptor)
    }

    /// Any plain file with a journal's name is one.
    static func output(in folder: String) -> Output {
        Output(
            "the journal", .starting(with: [filePrefix]), in: folder, option: .output,
            replacing: .own { paths(in: $0).filter { !Files.isPlain($0) } })
    }

    /// The entry for the file that is at `path` now.
    func entry(for path: String) -> Entry? {
        Self.key(ofPictureAt: path).flatMap { entries[$0] }
    }

    /// Call once the picture is in its place.
    func add(_ picture: WrittenPicture, inputs: UInt64?, drawing: UInt64) {
        guard let key = Self.key(ofPictureAt: picture.path) else { return }
        let stored = Entry(
            picture: key, inputs: inputs ?? 0, drawing: drawing, width: Int32(picture.width),
            height: Int32(picture.height))
        // An entry that is lost costs one redrawing.
        _ = withUnsafeBytes(of: stored) { OutputFile.send($0, to: descriptor) }
    }

    private static func paths(in folder: String) -> [String] {
        let names = (try? Files.names(in: folder)) ?? []
        return names.filter { $0.utf8.starts(with: filePrefix.utf8) }.sorted().map { FilePath.join(folder, $0) }
    }

    private static func key(ofPictureAt path: String) -> PictureKey? {
        guard let stamp = FileStamp(path) else { return nil }
        let sizeAndTime = Digest(combining: stamp.size, stamp.modified)
        return PictureKey(name: Digest(FilePath.name(of: path)), sizeAndTime: sizeAndTime.low)
    }

    /// Half an entry at the end is passed over.
    private static func entries(in bytes: [UInt8]) -> [Entry] {
        bytes.withUnsafeBytes { bytes in
            (0..<bytes.count / entrySize).map {
                bytes.loadUnaligned(fromByteOffset: $0 * entrySize, as: Entry.self)
            }
        }
    }

    /// Keeps only the last entry of each picture, so that the file does not grow from run to run. It is always a new
    /// file, since the old one may have another name too, as in a backup made of hard links.
    private static func start(_ path: String, with entries: [Entry]) throws {
        let latest = Dictionary(entries.map { ($0.picture.name, $0) }, uniquingKeysWith: { _, later in later })
        try OutputFile.write([Array(latest.values).withUnsafeBytes(Array.init)], to: path)
    }
}
