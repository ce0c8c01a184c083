/// The one way in for cards, data, images and fonts. It keeps what cards name inside the root, explains a missing
/// file, and can log what was asked for, which is how `watch` knows what to follow.
package struct FileSource: Sendable {
    /// What a card wants a file for. The raw value is the noun in messages.
    package enum Kind: String, Sendable {
        case image
        /// A font file, or a folder of them.
        case font
        case back
        case data = "data file"
    }

    /// With links resolved.
    private var root: String?
    private let log: FileLog?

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
        guard isInsideRoot(path) else {
            throw Failure(
                "the \(kind.rawValue) \(path) is outside the root folder", hint: "move it under \(root ?? "/")")
        }
        guard let stamp = stamp(of: path) else {
            throw Failure("no \(kind.rawValue) at \(path)", hint: hint(forMissing: path))
        }
        let isFontFolder = kind == .font && stamp.isFolder
        guard path != FilePath.standardStream, stamp.isRegular || isFontFolder else {
            throw Failure("the \(kind.rawValue) \(path) is not a file", hint: "name a file")
        }
        return AdmittedFile(path: path, stamp: stamp)
    }

    /// A file that the user names. It may lie anywhere, and be a pipe or `-`.
    package func openInput(_ path: String) -> AdmittedFile {
        AdmittedFile(path: path, stamp: stamp(of: path))
    }

    /// Nil when nothing is there. That is logged too, since a file may appear later.
    package func stamp(of path: String) -> FileStamp? {
        let stamp = FileStamp(path)
        log?.add(path, stamp: stamp)
        return stamp
    }

    /// The paths of what is in a folder, in natural order and without hidden files.
    package func paths(in folder: String) throws -> [String] {
        log?.add(folder, stamp: FileStamp(folder))
        return try Files.list(folder).map { FilePath.join(folder, $0) }
    }

    package func isInsideRoot(_ path: String) -> Bool {
        guard let root, root != "/" else { return true }
        return (FilePath.resolved(path) + "/").utf8.starts(with: (root + "/").utf8)
    }

    /// What the writer of a path that leads nowhere may have meant.
    package func hint(forMissing path: String) -> String {
        if path.contains("\\") { return "write paths with / instead of \\" }
        let folder = FilePath.folder(of: path)
        guard let names = try? Files.list(folder) else { return "there is no folder \(folder)" }

        let stem = FilePath.stem(of: path)
        let withOtherSuffix = names.first { $0.hasPrefix(stem) && FilePath.stem(of: $0) == stem }
        guard let likely = withOtherSuffix ?? FilePath.name(of: path).nearest(in: names) else {
            return "check the name; paths are relative to the file that names them"
        }
        return "did you mean \(FilePath.join(folder, likely))?"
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
