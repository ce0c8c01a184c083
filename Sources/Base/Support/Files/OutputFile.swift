internal import CardPressCPlatform

#if canImport(FoundationEssentials)
    internal import FoundationEssentials
#else
    internal import Foundation
#endif

/// Where a file's bytes go as they are made.
package protocol ByteSink: AnyObject {
    /// The bytes written so far.
    var count: Int { get }
    func append(_ pieces: [[UInt8]]) throws
    /// Says that the file is complete.
    func commit() throws
}

extension ByteSink {
    package func append(_ text: String) throws {
        try append([Array(text.utf8)])
    }
}

/// A file that is kept in memory.
package final class MemoryFile: ByteSink {
    package private(set) var bytes: [UInt8] = []

    package init() {}

    package var count: Int { bytes.count }

    package func append(_ pieces: [[UInt8]]) {
        for piece in pieces {
            bytes += piece
        }
    }

    package func commit() {}
}

/// A file that appears whole, on `commit`, or not at all. Standard output (`-`), pipes and devices are written directly.
/// It has the permissions of the file that it replaces.
package final class OutputFile: ByteSink {
    /// Smaller pieces are joined, since a system call costs more than copying them.
    private static let smallestDirectWrite = 8 << 10

    /// The bytes written so far.
    package private(set) var count: Int = 0
    private let path: String
    private var descriptor: Int32 = -1
    /// Where the bytes are until `commit`. Nil for a stream, which has its bytes already.
    private var staged: TemporaryFile?

    /// With `appending`, the bytes go straight to the end of a file that exists.
    package init(_ path: String, appending: Bool = false) throws {
        self.path = path
        let older = FileStamp(path)
        let isPipeOrDevice = older?.isRegular == false && older?.isFolder == false
        if path == FilePath.standardStream || path == "/dev/stdout" {
            descriptor = dup(STDOUT_FILENO)
        } else if path == "/dev/stderr" || isPipeOrDevice || appending {
            descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
        } else if older?.isFolder == true {
            throw failure(code: EISDIR)
        } else if let file = TemporaryFile.create(in: FilePath.folder(of: path)) {
            // Closing is what reports a failed write, so this is a copy that can be closed while the file stays.
            descriptor = fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0)
            staged = file
        }
        guard descriptor >= 0 else { throw failure() }
        if staged != nil, older != nil { inheritPermissions() }
    }

    /// A file that is complete, but not yet in its place.
    package convenience init(_ path: String, holding pieces: [[UInt8]], makingFolder: Bool = false) throws {
        if makingFolder, path != FilePath.standardStream { try Files.makeFolder(FilePath.folder(of: path)) }
        try self.init(path)
        try append(pieces)
    }

    deinit {
        if descriptor >= 0 { close(descriptor) }
    }

    package static func write(_ pieces: [[UInt8]], to path: String, durable: Bool = false) throws {
        try OutputFile(path, holding: pieces).commit(durable: durable)
    }

    package static func write(_ text: String, to path: String, durable: Bool = false) throws {
        try write([Array(text.utf8)], to: path, durable: durable)
    }

    /// Writes every byte or returns false, with `errno` set.
    package static func send(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Bool {
        var done = 0
        while done < bytes.count, let start = bytes.baseAddress {
            let count = systemWrite(descriptor, start + done, bytes.count - done)
            if count < 0, errno != EINTR { return false }
            done += max(0, count)
        }
        return true
    }

    package func append(_ pieces: [[UInt8]]) throws {
        var joined: [UInt8] = []
        joined.reserveCapacity(pieces.reduce(0) { $1.count < Self.smallestDirectWrite ? $0 + $1.count : $0 })
        for piece in pieces {
            if piece.count < Self.smallestDirectWrite {
                joined += piece
                continue
            }
            try send(joined)
            joined.removeAll(keepingCapacity: true)
            try send(piece)
        }
        try send(joined)
    }

    package func commit() throws {
        try commit(durable: false)
    }

    /// With `durable`, the content is on the disk before it takes the place of an older file.
    package func commit(durable: Bool) throws {
        guard let file = staged else { return }
        if durable, fsync(descriptor) != 0 { throw failure() }

        let isClosed = close(descriptor) == 0
        descriptor = -1
        guard isClosed, file.move(to: path) else { throw failure() }
        staged = nil
    }

    /// This comes before any byte is written, so that a private file is never readable. A disk may know no owners or
    /// modes, and only root can give a file away, so neither call has to succeed.
    private func inheritPermissions() {
        var older = stat()
        guard stat(path, &older) == 0 else { return }
        if fchown(descriptor, older.st_uid, older.st_gid) != 0 { _ = fchown(descriptor, .max, older.st_gid) }
        fchmod(descriptor, older.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO))
    }

    private func send(_ bytes: [UInt8]) throws {
        guard bytes.withUnsafeBytes({ Self.send($0, to: descriptor) }) else { throw failure() }
        count += bytes.count
    }

    private func failure(code: Int32 = errno) -> Failure {
        Failure(cannot: path == FilePath.standardStream ? "write to standard output" : "write \(path)", code: code)
    }
}

/// Inside `OutputFile`, its own `write` hides the C library's.
private func systemWrite(_ descriptor: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int {
    write(descriptor, bytes, count)
}

extension OutputFile {
    private struct Commits {
        var underWay = 0
        var areHalted = false
    }

    private static let commits = Monitor(Commits())

    /// For a process that is about to end. It waits for files that are being put in place together, and holds up all
    /// later ones for good.
    package static func haltCommits() {
        commits.with { $0.areHalted = true }
        commits.with(when: { $0.underWay == 0 }) { _ in }
    }

    /// Puts all the files in place, such as the two sides of a card. If one cannot be, every path is left as it was.
    package static func commit(together files: [OutputFile]) throws {
        commits.with(when: { !$0.areHalted }) { $0.underWay += 1 }
        defer { commits.with { $0.underWay -= 1 } }

        // Each path with what was there before, if anything was.
        var replaced: [(path: String, older: TemporaryFile?)] = []
        do {
            for file in files where file.staged != nil {
                // Nothing can fail after the last.
                if file !== files.last { replaced.append((file.path, try file.setOlderAside())) }
                try file.commit()
            }
        } catch {
            // This failure is the one to tell, so those of undoing are not.
            for (path, older) in replaced {
                if let older { _ = older.move(to: path) } else { try? Files.remove(path) }
            }
            throw error
        }
    }

    private func setOlderAside() throws -> TemporaryFile? {
        guard Files.isTaken(path) else { return nil }
        guard let older = TemporaryFile.setAside(path) else { throw failure() }
        return older
    }
}

/// A file on its way into place or out of it, which goes when this value does.
///
/// Where the file system allows, it has no name, so nothing is left if the process is killed. Otherwise it has a hidden
/// one, and is locked for as long as its owner lives, which is how a later run tells leftovers from files in use.
package final class TemporaryFile {
    private static let prefix = ".cardpress-"
    private static let suffix = ".tmp"
    private static let clearedFolders = Cache<Void>(entries: 64)
    /// A file with no name is reached through that folder.
    private static let canNameLater = Files.isTaken("/proc/self/fd")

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
        let unnamed = canNameLater ? cp_open_unnamed(folder) : -1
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

/// A random UUID in upper case, as the Cards app names things.
package func newIdentifier() -> String {
    UUID().uuidString
}
