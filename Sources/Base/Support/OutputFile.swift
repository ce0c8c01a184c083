internal import CPlatform

/// A file that appears whole, on `commit`, or not at all. Standard output (`-`), pipes and devices are written directly.
package final class OutputFile {
    package private(set) var count: Int = 0
    private let path: String
    private var file: Int32
    private var temporary: String?
    private let isStream: Bool

    package init(_ path: String) throws {
        self.path = path
        let isOutput = path == "-" || path == "/dev/stdout"
        isStream = isOutput || path == "/dev/stderr" || FileStamp(path).map { !$0.isRegular && !$0.isFolder } == true
        file =
            isOutput
            ? dup(1)
            : isStream ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : cp_open_unnamed(FilePath.folder(of: path))
        if file < 0, !isStream {
            let name = Self.temporaryName(beside: path)
            file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
            if file >= 0 { temporary = name }
        }
        guard file >= 0 else { throw failure() }
    }

    deinit {
        if file >= 0 { close(file) }
        if let temporary { unlink(temporary) }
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
    package static func send(_ bytes: UnsafeRawBufferPointer, to file: Int32) -> Bool {
        var done = 0
        while done < bytes.count, let start = bytes.baseAddress {
            let count = systemWrite(file, start + done, bytes.count - done)
            if count < 0, errno != EINTR { return false }
            done += max(0, count)
        }
        return true
    }

    package func append(_ text: String) throws { try append([Array(text.utf8)]) }

    package func append(_ pieces: [[UInt8]]) throws {
        // Small pieces are joined, since a system call costs more than copying them.
        var joined: [UInt8] = []
        for piece in pieces {
            if piece.count < 8192 {
                joined += piece
                continue
            }
            try send(joined)
            joined.removeAll(keepingCapacity: true)
            try send(piece)
        }
        try send(joined)
    }

    /// With `durable`, the content is on the disk before it takes the place of an older file.
    package func commit(durable: Bool = false) throws {
        guard !isStream else { return }
        if durable, fsync(file) != 0 { throw failure() }
        if temporary == nil {
            if cp_name_unnamed(file, path) == 0 { return }
            let name = Self.temporaryName(beside: path)
            guard errno == EEXIST, cp_name_unnamed(file, name) == 0 else { throw failure() }
            temporary = name
        }
        let closed = close(file)
        file = -1
        guard closed == 0, let name = temporary, rename(name, path) == 0 else { throw failure() }
        temporary = nil
    }

    private func send(_ bytes: [UInt8]) throws {
        guard bytes.withUnsafeBytes({ Self.send($0, to: file) }) else { throw failure() }
        count += bytes.count
    }

    private func failure(code: Int32 = errno) -> Failure {
        Failure(cannot: "write \(path == "-" ? "to standard output" : path)", code: code)
    }

    private static func temporaryName(beside path: String) -> String {
        FilePath.join(FilePath.folder(of: path), ".cardpress-\(String(UInt64.random(in: 0 ... .max), radix: 36)).tmp")
    }
}

private func systemWrite(_ file: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int { write(file, bytes, count) }
