import CardPressSupport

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

    /// A journal file is these, one after another, as they lie in memory. Released files have this layout.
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
    init(folder: String, shard: Selection.Shard?) throws {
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
            "the journal", at: .files(in: folder, prefixes: [filePrefix]), flag: "-o",
            replacing: .own { paths(in: FilePath.onceMade(folder)).filter { !Files.isPlain($0) } })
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
