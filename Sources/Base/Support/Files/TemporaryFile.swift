internal import CardPressCPlatform

/// A file under a hidden name, on its way into place or out of it. The name goes when this value does.
///
/// A run that is killed leaves such names behind. Each is locked for as long as its owner lives, which is how a later
/// run tells them from those that are in use.
package final class TemporaryFile {
    private static let prefix = ".cardpress-"
    private static let suffix = ".tmp"
    private static let clearedFolders = Cache<Void>(entries: 64)

    /// Holds the lock. It is open for writing unless the file is one that was set aside.
    let descriptor: Int32
    private let path: String

    private init(descriptor: Int32, path: String) {
        self.descriptor = descriptor
        self.path = path
    }

    deinit {
        unlink(path)
        if descriptor >= 0 { close(descriptor) }
    }

    /// A new, empty file. Like the two that follow, it gives nil with `errno` set if it fails.
    static func create(in folder: String) -> TemporaryFile? {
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

    /// Names a file from `cp_open_unnamed`.
    static func name(_ unnamed: Int32, in folder: String) -> TemporaryFile? {
        let path = newPath(in: folder)
        flock(unnamed, LOCK_EX)
        guard cp_name_unnamed(unnamed, path) == 0 else { return nil }
        return TemporaryFile(descriptor: fcntl(unnamed, F_DUPFD_CLOEXEC, 0), path: path)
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
        rename(path, destination) == 0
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
