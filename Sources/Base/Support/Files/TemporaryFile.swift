internal import CardPressCPlatform

/// A file on its way into place or out of it, which goes when this value does.
///
/// Where the file system allows, it has no name, so nothing is left if the process is killed. Otherwise it has a hidden
/// one, and is locked for as long as its owner lives, which is how a later run tells leftovers from files in use.
package final class TemporaryFile {
    private static let prefix = ".cardpress-"
    private static let suffix = ".tmp"
    private static let clearedFolders = Cache<Void>(entries: 64)

    /// Holds the lock. It is open for writing unless the file is one that was set aside.
    let descriptor: Int32
    /// Nil while it has no name.
    private var path: String?

    private init(descriptor: Int32, path: String?) {
        self.descriptor = descriptor
        self.path = path
    }

    deinit {
        if let path { unlink(path) }
        if descriptor >= 0 { close(descriptor) }
    }

    /// A new, empty file. Like `setAside`, it gives nil with `errno` set if it fails.
    static func create(in folder: String) -> TemporaryFile? {
        removeLeftovers(in: folder)
        let unnamed = cp_open_unnamed(folder)
        guard unnamed < 0 else { return TemporaryFile(descriptor: unnamed, path: nil) }

        while true {
            let path = newPath(in: folder)
            let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
            guard descriptor >= 0 else { return nil }
            let file = TemporaryFile(descriptor: descriptor, path: path)
            flock(descriptor, LOCK_EX)
            // Until it was locked, another run may have taken it for a leftover.
            if Files.isTaken(path) { return file }
        }
    }

    /// Keeps hold of a file that is about to be replaced. It stays in its place too, if the disk allows two names.
    static func setAside(_ original: String) -> TemporaryFile? {
        let path = newPath(in: FilePath.folder(of: original))
        let file = TemporaryFile(descriptor: open(original, O_RDONLY | O_CLOEXEC), path: path)
        flock(file.descriptor, LOCK_SH | LOCK_NB)
        let isKept = link(original, path) == 0
        return isKept || rename(original, path) == 0 ? file : nil
    }

    /// Replaces what is at `destination` in one step. False, with `errno` set, if it cannot.
    func move(to destination: String) -> Bool {
        if let path { return rename(path, destination) == 0 }
        if cp_name_unnamed(descriptor, destination) == 0 { return true }
        guard errno == EEXIST else { return false }

        // Only a rename replaces a file in one step, and only what has a name can be renamed.
        let hidden = Self.newPath(in: FilePath.folder(of: destination))
        flock(descriptor, LOCK_EX)
        guard cp_name_unnamed(descriptor, hidden) == 0 else { return false }
        path = hidden
        return rename(hidden, destination) == 0
    }

    /// Deletes what killed runs left in a folder. A process does so once for each folder.
    package static func removeLeftovers(in folder: String) {
        clearedFolders.value(for: Digest(folder)) {
            for name in (try? Files.names(in: folder)) ?? [] where name.hasPrefix(prefix) && name.hasSuffix(suffix) {
                removeIfAbandoned(FilePath.join(folder, name))
            }
        }
    }

    private static func removeIfAbandoned(_ path: String) {
        guard FileStamp(path)?.isRegular == true else { return }
        // Over NFS, only a file that is open for writing can be locked so.
        let descriptor = open(path, O_RDWR | O_CLOEXEC)
        guard descriptor >= 0 else { return }
        defer { close(descriptor) }
        if flock(descriptor, LOCK_EX | LOCK_NB) == 0 { unlink(path) }
    }

    private static func newPath(in folder: String) -> String {
        FilePath.join(folder, prefix + newIdentifier() + suffix)
    }
}
