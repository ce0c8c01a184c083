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

    /// With links resolved. What a card names must lie inside each of them.
    private var roots: [String]
    private let log: FileLog?
    private let likelyNames = FolderCache(make: LikelyNames.init)
    /// Each name that is not ASCII, under itself. Swift's strings are equal however their accents are stored.
    private let storedNames = FolderCache { names in
        Dictionary(names.filter { !$0.isASCII }.map { ($0, $0) }) { first, _ in first }
    }

    package init(root: String? = nil, log: FileLog? = nil) {
        roots = root.map { [FilePath.resolved($0)] } ?? []
        self.log = log
    }

    /// The same source without its root, for what the user names: the root binds cards alone.
    package var unconfined: FileSource {
        var source = self
        source.roots = []
        return source
    }

    /// The same source, bound by another root as well.
    package func confined(to root: String?) -> FileSource {
        var source = self
        if let root { source.roots.append(FilePath.resolved(root)) }
        return source
    }

    /// A file that a card names. It must exist inside the root, and be neither a pipe nor a device.
    package func open(_ path: String, as kind: Kind) throws -> AdmittedFile {
        try requireInsideRoot(path, as: kind)
        let file = find(path)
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
        find(path)
    }

    /// Nil when nothing is there. That is logged too, since a file may appear later.
    package func stamp(of path: String) -> FileStamp? {
        find(path).stamp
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
        let stored = find(folder).path
        return try Files.list(stored).map { FilePath.join(stored, $0) }
    }

    package func isInsideRoot(_ path: String) -> Bool {
        roots.allSatisfy { FilePath.isInside($0, path: path) }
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

    private func find(_ path: String) -> AdmittedFile {
        let stored = storedPath(of: path)
        let stamp = FileStamp(stored)
        log?.add(stored, stamp: stamp)
        return AdmittedFile(path: stored, stamp: stamp)
    }

    private func requireInsideRoot(_ path: String, as kind: Kind) throws {
        guard let root = roots.first(where: { !FilePath.isInside($0, path: path) }) else { return }
        throw Failure(
            .outsideRoot, "the \(kind.rawValue) \(path) is outside the root folder", hint: "move it under \(root)")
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
