/// The one way in for every file that a card names: it keeps reads inside the root, explains a
/// missing file, and notes what was asked for so that `watch` can follow it.
package final class FileAccess: Sendable {
    private let root: String?
    private let seen: Monitor<[String: FileStamp?]>?

    package init(root: String? = nil, records: Bool = false) {
        self.root = root.map(FilePath.resolved)
        seen = records ? Monitor([:]) : nil
    }

    /// The files asked for since the last call, each as it was when first asked for.
    package func takeRecord() -> [String: FileStamp?] {
        seen?.with { seen in
            defer { seen = [:] }
            return seen
        } ?? [:]
    }

    /// The stamp of a file that the user, not a card, named.
    @discardableResult
    package func note(_ path: String) -> FileStamp? {
        let stamp = FileStamp(path)
        seen?.with { if $0[path] == nil { $0.updateValue(stamp, forKey: path) } }
        return stamp
    }

    package func isAllowed(_ path: String) -> Bool {
        guard let root, root != "/" else { return true }
        return (FilePath.resolved(path) + "/").utf8.starts(with: (root + "/").utf8)
    }

    /// Checks that a card may read `path`. `kind` is a noun for messages, such as "image".
    package func admit(_ path: String, as kind: String, allowsFolder: Bool = false) throws -> FileStamp {
        guard isAllowed(path) else {
            throw Failure("the \(kind) \(path) is outside the root folder", hint: "move it under \(root ?? "/")")
        }
        guard let stamp = note(path) else { throw Failure("no \(kind) at \(path)", hint: suggestion(for: path)) }
        guard path != "-", stamp.isRegular || (allowsFolder && stamp.isFolder) else {
            throw Failure("the \(kind) \(path) is not a file", hint: "name a file")
        }
        return stamp
    }

    package func suggestion(for path: String) -> String {
        if path.contains("\\") { return "write paths with / instead of \\" }
        let (folder, name) = (FilePath.folder(of: path), FilePath.name(of: path))
        guard let names = try? Files.list(folder) else { return "there is no folder \(folder)" }
        let near = names.first { FilePath.stem(of: $0) == FilePath.stem(of: name) } ?? name.nearest(in: names)
        return near.map { "did you mean \(FilePath.join(folder, $0))?" }
            ?? "check the name; paths are relative to the file that names them"
    }
}
