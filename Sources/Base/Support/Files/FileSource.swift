/// The one way in for cards, data, images and fonts. It keeps what cards name inside the root, explains a missing
/// file, and can log what was asked for, which is how `watch` knows what to follow.
package struct FileSource: Sendable {
    /// What a card wants a file for. The raw value is the noun in messages.
    package enum Kind: String, Sendable {
        case image
        /// A font file, or a folder of them.
        case font
        case back
        case include = "included file"
        case data = "data file"
    }

    /// How long a listing of a folder that has changed is good enough for a guess.
    private static let staleTime = Duration.seconds(1)

    /// With links resolved. What a card names must lie inside it.
    private var root: String?
    private let log: FileLog?
    private let likelyNames = FolderCache(make: LikelyNames.init)
    /// Each name that is not ASCII, under itself. Swift's strings are equal however their accents are stored.
    private let storedNames = FolderCache { names in
        Dictionary(names.filter { !$0.isASCII }.map { ($0, $0) }) { first, _ in first }
    }

    package init(root: String? = nil, log: FileLog? = nil) {
        self.root = root.map(FilePath.resolved)
        self.log = log
    }

    /// The same source without its root, for what the user names: the root binds cards alone.
    package var unconfined: FileSource {
        var source = self
        source.root = nil
        return source
    }

    /// A file that a card names. It must exist inside the root, and be neither a pipe nor a device.
    package func open(_ path: String, as kind: Kind) throws -> AdmittedFile {
        try requireInsideRoot(path, as: kind)
        let file = openInput(path)
        // The name as it is stored may be a link that the name as it is written does not show.
        if !file.path.utf8.elementsEqual(path.utf8) { try requireInsideRoot(file.path, as: kind) }

        guard let stamp = file.stamp else {
            throw Failure(.missingFile, "no \(kind.rawValue) at \(path)", hint: hint(forMissing: path))
        }
        let isFontFolder = kind == .font && stamp.isFolder
        guard path != FilePath.standardStream, stamp.isRegular || isFontFolder else {
            throw Failure(.fileError, "the \(kind.rawValue) \(path) is not a file", hint: "name a file")
        }
        return file
    }

    /// A file that the user names. It may lie anywhere, and be a pipe or `-`.
    package func openInput(_ path: String) -> AdmittedFile {
        let stored = storedPath(of: path)
        let stamp = FileStamp(stored)
        log?.add(stored, stamp: stamp)
        return AdmittedFile(path: stored, stamp: stamp)
    }

    /// Nil when nothing is there. That is logged too, since a file may appear later.
    package func stamp(of path: String) -> FileStamp? {
        openInput(path).stamp
    }

    /// The path under which a file is stored. An accent may be one character or two: macOS stores the second form,
    /// and people type the first. What leads nowhere is left as it is written.
    package func storedPath(of path: String) -> String {
        guard !path.isASCII, !Files.isTaken(path) else { return path }
        return FilePath.components(of: path).reduce(FilePath.isAbsolute(path) ? "/" : ".") { folder, name in
            let written = FilePath.join(folder, name)
            guard !name.isASCII, !Files.isTaken(written) else { return written }
            log?.add(folder, stamp: FileStamp(folder))
            return pathOfTwin(of: name, in: folder) ?? written
        }
    }

    /// The same, where `-` stands for the file that the shell may have opened as standard input.
    package func storedPath(ofInput path: String) -> String {
        path == FilePath.standardStream ? "/dev/stdin" : storedPath(of: path)
    }

    /// The paths of what is in a folder, in natural order and without hidden files.
    package func paths(in folder: String) throws -> [String] {
        let stored = openInput(folder).path
        return try Files.list(stored).map { FilePath.join(stored, $0) }
    }

    package func isInsideRoot(_ path: String) -> Bool {
        root.map { FilePath.isInside($0, path: path) } ?? true
    }

    /// What the writer of a path that leads nowhere may have meant.
    package func hint(forMissing path: String) -> String {
        if FilePath.isForeign(path) { return FilePath.hintForForeignName }
        if path.contains("\\") { return "write paths with / instead of \\" }
        let folder = FilePath.folder(of: path)
        guard let names = likelyNames.value(of: storedPath(of: folder), tolerance: Self.staleTime) else {
            return "there is no folder \(folder)"
        }
        guard let likely = names.meant(by: FilePath.name(of: path)) else {
            return "check the name; paths are relative to the file that names them"
        }
        let question = "did you mean \(FilePath.join(folder, likely))?"
        return FilePath.isForeign(likely) ? "\(question) \(FilePath.hintForForeignName)" : question
    }

    private func requireInsideRoot(_ path: String, as kind: Kind) throws {
        guard let root, !isInsideRoot(path) else { return }
        throw Failure(
            .outsideRoot, "the \(kind.rawValue) \(path) is outside the root folder",
            hint: "move it under \(root); a relative path starts at the card's folder, not at the root")
    }

    /// The file whose name reads as `name` does, but has other bytes. Only a new listing can tell that there is none.
    private func pathOfTwin(of name: String, in folder: String) -> String? {
        for tolerance in [Self.staleTime, .zero] {
            let twin = storedNames.value(of: folder, tolerance: tolerance)?[name].map { FilePath.join(folder, $0) }
            if let twin, Files.isTaken(twin) { return twin }
        }
        return nil
    }
}

/// A file that a `FileSource` has let in.
package struct AdmittedFile: Sendable {
    package let path: String
    /// As it was when the file was let in. Nil for standard input.
    package let stamp: FileStamp?

    package func bytes() throws -> [UInt8] {
        try Files.read(path)
    }

    /// For a parser: a large file is not held in memory.
    package func blob() throws -> Blob {
        try Blob.read(path)
    }

    /// For a large file of which little is read. The file must not shrink while the blob lives.
    package func mapped() throws -> Blob {
        try Blob.map(path)
    }
}

/// The paths that a `FileSource` was asked for, each with what was there the first time.
package final class FileLog: Sendable {
    private let stamps = Locked<[String: FileStamp?]>([:])

    package init() {}

    package var entries: [String: FileStamp?] { stamps.withLock { $0 } }

    /// Takes out the paths at which something else is now, and returns them with their old stamps.
    package func removeChanged() -> [String: FileStamp?] {
        stamps.withLock { stamps in
            let changed = stamps.filter { path, stamp in FileStamp(path) != stamp }
            for path in changed.keys {
                stamps.removeValue(forKey: path)
            }
            return changed
        }
    }

    package func removeAll() {
        stamps.withLock { $0 = [:] }
    }

    func add(_ path: String, stamp: FileStamp?) {
        stamps.withLock { stamps in
            if stamps.index(forKey: path) == nil { stamps.updateValue(stamp, forKey: path) }
        }
    }
}

/// Keeps what has been made of the names in a few folders, so that each missing file does not list its folder again.
private final class FolderCache<Value: Sendable>: Sendable {
    private struct Listing {
        let value: Value
        let stamp: FileStamp
        let time: ContinuousClock.Instant
    }

    private let listings = Cache<Monitor<Listing?>>(entries: 16)
    private let make: @Sendable (_ names: [String]) -> Value

    init(make: @escaping @Sendable (_ names: [String]) -> Value) {
        self.make = make
    }

    /// Nil if the folder cannot be listed. A run's own pictures may change the folder with every card, so a change is
    /// passed over while what is kept is younger than `tolerance`.
    func value(of folder: String, tolerance: Duration) -> Value? {
        guard let stamp = FileStamp(folder) else { return nil }
        return listings.value(for: Digest(folder)) { Monitor(nil) }.with { listing in
            if let listing, listing.stamp == stamp || listing.time.duration(to: .now) < tolerance {
                return listing.value
            }
            listing = (try? Files.names(in: folder)).map { Listing(value: make($0), stamp: stamp, time: .now) }
            return listing?.value
        }
    }
}

/// The names in one folder, arranged for finding the one that a card means by a name that is not there.
private struct LikelyNames: Sendable {
    /// In a larger folder, a name is compared only with its neighbours in each of the two orders.
    private static let mostCompared = 128
    private static let neighboursOnEachSide = 16

    private var namesByStem: [String: String] = [:]
    /// Without the hidden ones, in natural order.
    private let names: [String]
    /// A slip leaves either the start or the end of a name as it was.
    private let byStart: SortedNames
    private let byEnd: SortedNames

    init(_ all: [String]) {
        names = all.filter { $0.utf8.first != .period }.sortedNaturally()
        byStart = SortedNames(names) { Array($0.lowercased().utf8) }
        byEnd = SortedNames(names) { $0.lowercased().utf8.reversed() }
        for name in names.reversed() {
            namesByStem[FilePath.stem(of: name)] = name
        }
    }

    /// The same name with another extension, or else one that `name` is a slip for.
    func meant(by name: String) -> String? {
        if let withOtherSuffix = namesByStem[FilePath.stem(of: name)] { return withOtherSuffix }
        guard names.count > Self.mostCompared else { return name.nearest(in: names) }

        let places = [byStart, byEnd].flatMap { $0.places(around: name, reach: Self.neighboursOnEachSide) }
        return name.nearest(in: Set(places).sorted().map { names[$0] })
    }
}

/// A list of names in the order of a key.
private struct SortedNames: Sendable {
    /// Each with its place in the list that was given.
    private let entries: [(key: [UInt8], place: Int)]
    private let key: @Sendable (String) -> [UInt8]

    init(_ names: [String], key: @escaping @Sendable (String) -> [UInt8]) {
        self.key = key
        entries = names.enumerated().map { (key: key($1), place: $0) }
            .sorted { $0.key.lexicographicallyPrecedes($1.key) }
    }

    /// The places of the names that would stand before and after `name`.
    func places(around name: String, reach: Int) -> [Int] {
        let wanted = key(name)
        let index = entries.partitioningIndex { !$0.key.lexicographicallyPrecedes(wanted) }
        return (entries[..<index].suffix(reach) + entries[index...].prefix(reach)).map(\.place)
    }
}
