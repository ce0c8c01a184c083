import Support

/// What an output folder's pictures were made from. An entry is appended as each file appears, so a killed
/// run loses nothing. It is only a cache: whatever cannot be read or does not match is drawn again.
final class Journal: Sendable {
    struct Entry: BitwiseCopyable {
        var path: (UInt64, UInt64)
        /// Of the card's source and files; 0 when they do not settle its picture.
        var inputs: UInt64
        /// Of its draw list.
        var drawing: UInt64
        /// Of the picture's size and time, so that one changed by anything else is not trusted.
        var stamp: UInt64
        var width: Int32
        var height: Int32
    }

    private static let prefix = ".cardpress-journal"
    private let entries: [Digest: Entry]
    private let file: Int32

    /// Each shard writes a file of its own and reads them all.
    init(folder: String, shard: (index: Int, count: Int)?) throws {
        let own = Self.prefix + (shard.map { "-\($0.index)-of-\($0.count)" } ?? "")
        var (entries, ownEntries, ownSize) = ([Digest: Entry](), [Digest: Entry](), 0)
        for name in try Files.list(folder, includingHidden: true) where name.hasPrefix(Self.prefix) {
            let (bytes, size) = ((try? Files.read(FilePath.join(folder, name))) ?? [], MemoryLayout<Entry>.size)
            for offset in stride(from: 0, through: bytes.count - size, by: size) {
                let entry = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: Entry.self) }
                entries[Digest(high: entry.path.0 ^ entry.stamp, low: entry.path.1)] = entry
                if name == own { ownEntries[Digest(high: entry.path.0, low: entry.path.1)] = entry }
            }
            if name == own { ownSize = bytes.count }
        }
        let path = FilePath.join(folder, own)
        if ownSize != ownEntries.count * MemoryLayout<Entry>.size {
            try OutputFile.write([Array(ownEntries.values).withUnsafeBytes(Array.init)], to: path)
        }
        self.entries = entries
        file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0o666)
        guard file >= 0 else { throw Failure(cannot: "write \(path)") }
    }

    deinit { close(file) }

    private static func identity(of path: String) -> (name: Digest, stamp: UInt64)? {
        FileStamp(path).map { stamp in
            (
                Digest(FilePath.name(of: path)),
                Digest { digest in for part in [stamp.size, stamp.modified] { digest.add(part) } }.low
            )
        }
    }

    /// The entry for the file that is at `path` now.
    func entry(for path: String) -> Entry? {
        Self.identity(of: path).flatMap { entries[Digest(high: $0.name.high ^ $0.stamp, low: $0.name.low)] }
    }

    func record(_ path: String, inputs: UInt64, drawing: UInt64, width: Int, height: Int) {
        guard let (name, stamp) = Self.identity(of: path) else { return }
        let entry = Entry(
            path: (name.high, name.low), inputs: inputs, drawing: drawing, stamp: stamp, width: Int32(width),
            height: Int32(height))
        // An entry that is lost costs one redrawing.
        _ = withUnsafeBytes(of: entry) { OutputFile.send($0, to: file) }
    }
}
