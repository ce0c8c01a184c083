import CardPressDrawing
import CardPressModel
import CardPressRaster
import CardPressRendering
import CardPressResolve
import CardPressScene
import CardPressSupport

/// The rules by which `--incremental` keeps a picture that is there already.
///
/// A card is first held against the journal by its inputs, and is not even laid out if they match. Otherwise each of
/// its pictures is held against it by its drawing, and is not painted if that matches. See `Fingerprints`.
struct IncrementalRun: Sendable {
    private let journal: Journal
    private let fingerprints: Fingerprints
    /// Then any card may have warnings that an earlier run did not give.
    private let hasRunWarnings: Bool

    init(
        folder: String, shard: (index: Int, count: Int)?, engine: RenderEngine, options: RenderOptions,
        format: PictureFormat
    )
        throws
    {
        journal = try Journal(folder: folder, shard: shard)
        fingerprints = Fingerprints(engine: engine, options: options, format: format)
        hasRunWarnings = !engine.fonts.warnings.isEmpty || options.checksPrint
    }

    /// The fingerprint of each side's inputs. A card that has something to report has none, since it must be laid out
    /// for that to be told.
    func inputs(of card: DeckCard) -> [Side: UInt64] {
        hasRunWarnings || !card.isReadCleanly ? [:] : fingerprints.inputs(of: card)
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
    func record(_ file: WrittenPicture, showing face: LaidOutFace, of card: DeckCard, inputs: UInt64?) {
        let isSettled = card.result.diagnostics.isEmpty && face.systemFonts.isEmpty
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

/// The two ways in which `--incremental` knows that a picture would come out as before.
///
/// Its *inputs* are the card's source and the bytes of its files. They are known without laying it out, so an unchanged
/// deck costs little. Its *drawing* is its draw list, which stays the same when an edit touches only other cards.
private struct Fingerprints: Sendable {
    /// Of all that bears on every file of the run.
    private let settings: Digest
    private let setupFonts: Digest

    /// The surface is left out because the format settles it.
    init(engine: RenderEngine, options: RenderOptions, format: PictureFormat) {
        setupFonts = engine.fonts.digest
        settings = Digest { digest in
            for (name, version) in Release.components.sorted(by: <) {
                digest.add(name + version)
            }
            digest.add(format.suffix)
            digest.add(format.quality ?? 0)
            digest.add(options.compression.rawValue)
            digest.add(options.size)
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

    /// For each side whose files could all be read.
    func inputs(of card: DeckCard) -> [Side: UInt64] {
        let source = card.resolved.sourceDigest()
        var inputs: [Side: UInt64] = [:]
        for (side, face) in card.loaded {
            guard let files = face.filesDigest else { continue }
            let digest = Digest { digest in
                digest.add(settings)
                digest.add(setupFonts)
                digest.add(source)
                digest.add(side.rawValue)
                digest.add(files)
            }
            inputs[side] = digest.low
        }
        return inputs
    }

    func drawing(of face: LaidOutFace) -> UInt64 {
        let digest = Digest { digest in
            digest.add(settings)
            digest.add(face.drawing.list.digest)
            digest.add(face.scene.metrics.dpi)
        }
        return digest.low
    }
}

extension Digest.Builder {
    /// A width counts as a negative scale, which no picture has.
    fileprivate mutating func add(_ size: PictureSize) {
        switch size {
        case .scale(let factor): add(factor)
        case .width(let width): add(-Double(width))
        }
    }
}

/// What an output folder's pictures were made from, for `--incremental`. An entry is appended as each picture appears,
/// so a killed run loses nothing. It is only a cache: whatever cannot be read or does not match is drawn again.
final class Journal: Sendable {
    /// What is known of a picture.
    struct Entry {
        /// See `Fingerprints`. `inputs` is nil if the card had a warning or used an installed font.
        let inputs: UInt64?
        let drawing: UInt64
        let width: Int
        let height: Int
    }

    /// A journal file is these, one after another, as they lie in memory.
    private struct StoredEntry: BitwiseCopyable {
        /// The two halves of the digest of the picture's file name.
        let nameHigh: UInt64
        let nameLow: UInt64
        /// 0 for none.
        let inputs: UInt64
        let drawing: UInt64
        /// Of the picture's size and time, so that one changed by anything else is not trusted.
        let sizeAndTime: UInt64
        let width: Int32
        let height: Int32

        var picture: PictureKey { PictureKey(name: Digest(high: nameHigh, low: nameLow), sizeAndTime: sizeAndTime) }
    }

    /// One state of one picture.
    private struct PictureKey: Hashable {
        let name: Digest
        let sizeAndTime: UInt64
    }

    private static let filePrefix = ".cardpress-journal"
    private static let entrySize = MemoryLayout<StoredEntry>.size

    private let entries: [PictureKey: StoredEntry]
    private let descriptor: Int32

    /// Each shard writes a file of its own and reads them all.
    init(folder: String, shard: (index: Int, count: Int)?) throws {
        let ownName = Self.filePrefix + (shard.map { "-\($0.index)-of-\($0.count)" } ?? "")
        let ownPath = FilePath.join(folder, ownName)
        var entries: [PictureKey: StoredEntry] = [:]
        var ownEntries: [StoredEntry] = []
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
        guard let key = Self.key(ofPictureAt: path), let stored = entries[key] else { return nil }
        return Entry(
            inputs: stored.inputs == 0 ? nil : stored.inputs,
            drawing: stored.drawing,
            width: Int(stored.width),
            height: Int(stored.height))
    }

    /// Call once the picture is in its place.
    func add(_ entry: Entry, for path: String) {
        guard let key = Self.key(ofPictureAt: path) else { return }
        let stored = StoredEntry(
            nameHigh: key.name.high,
            nameLow: key.name.low,
            inputs: entry.inputs ?? 0,
            drawing: entry.drawing,
            sizeAndTime: key.sizeAndTime,
            width: Int32(entry.width),
            height: Int32(entry.height))
        // An entry that is lost costs one redrawing.
        _ = withUnsafeBytes(of: stored) { OutputFile.send($0, to: descriptor) }
    }

    private static func paths(in folder: String) -> [String] {
        let names = (try? Files.list(folder, includingHidden: true)) ?? []
        return names.filter { $0.hasPrefix(filePrefix) }.map { FilePath.join(folder, $0) }
    }

    private static func key(ofPictureAt path: String) -> PictureKey? {
        guard let stamp = FileStamp(path) else { return nil }
        let sizeAndTime = Digest { digest in
            digest.add(stamp.size)
            digest.add(stamp.modified)
        }
        return PictureKey(name: Digest(FilePath.name(of: path)), sizeAndTime: sizeAndTime.low)
    }

    /// Half an entry at the end is passed over.
    private static func entries(in bytes: [UInt8]) -> [StoredEntry] {
        bytes.withUnsafeBytes { bytes in
            (0..<bytes.count / entrySize).map {
                bytes.loadUnaligned(fromByteOffset: $0 * entrySize, as: StoredEntry.self)
            }
        }
    }

    /// Keeps only the last entry of each picture, so that the file does not grow from run to run. It is always a new
    /// file, since the old one may have another name too, as in a backup made of hard links.
    private static func start(_ path: String, with entries: [StoredEntry]) throws {
        let latest = Dictionary(entries.map { ($0.picture.name, $0) }, uniquingKeysWith: { _, later in later })
        try OutputFile.write([Array(latest.values).withUnsafeBytes(Array.init)], to: path)
    }
}
