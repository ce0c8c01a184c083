/// A file that appears whole, on `commit`, or not at all. Standard output (`-`), pipes and devices are written directly.
/// It has the permissions of the file that it replaces.
package final class OutputFile: ByteSink {
    /// Smaller pieces are joined, since a system call costs more than copying them.
    private static let smallestDirectWrite = 8 << 10

    /// The bytes written so far.
    package private(set) var count: Int = 0
    let path: String
    private var descriptor: Int32 = -1
    /// Where the bytes are until `commit`. Nil for a stream, which has its bytes already.
    private(set) var staged: TemporaryFile?

    /// With `appending`, the bytes go straight to the end of a file that exists.
    package init(_ path: String, appending: Bool = false) throws {
        self.path = path
        if path == FilePath.standardStream || path == "/dev/stdout" {
            descriptor = dup(STDOUT_FILENO)
        } else if path == "/dev/stderr" || Self.isPipeOrDevice(path) || appending {
            descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
        } else if FileStamp(path)?.isFolder == true {
            throw failure(code: EISDIR)
        } else if let file = TemporaryFile.create(in: FilePath.folder(of: path)) {
            // Closing is what reports a failed write, so this is a copy that can be closed while the file stays.
            descriptor = fcntl(file.descriptor, F_DUPFD_CLOEXEC, 0)
            staged = file
        }
        guard descriptor >= 0 else { throw failure() }
        if staged != nil { inheritPermissions() }
    }

    deinit {
        if descriptor >= 0 { close(descriptor) }
    }

    package static func write(_ pieces: [[UInt8]], to path: String, durable: Bool = false) throws {
        let file = try OutputFile(path)
        try file.append(pieces)
        try file.commit(durable: durable)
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
        joined.reserveCapacity(pieces.lazy.map(\.count).filter { $0 < Self.smallestDirectWrite }.reduce(0, +))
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

    private static func isPipeOrDevice(_ path: String) -> Bool {
        guard let stamp = FileStamp(path) else { return false }
        return !stamp.isRegular && !stamp.isFolder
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

    func failure(code: Int32 = errno) -> Failure {
        Failure(cannot: path == FilePath.standardStream ? "write to standard output" : "write \(path)", code: code)
    }
}

/// Inside `OutputFile`, its own `write` hides the C library's.
private func systemWrite(_ descriptor: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int {
    write(descriptor, bytes, count)
}
