internal import CPlatform

/// What a file's metadata says; it differs once the file has been changed or replaced.
package struct FileStamp: Hashable, Sendable {
    package let isFolder: Bool
    package let isRegular: Bool
    package let size: Int
    package let modified: Int
    package let inode: Int

    package init?(_ path: String) {
        var status = stat()
        guard !path.utf8.contains(0), stat(path, &status) == 0 else { return nil }
        isFolder = status.st_mode & S_IFMT == S_IFDIR
        isRegular = status.st_mode & S_IFMT == S_IFREG
        size = Int(status.st_size)
        modified = Int(cp_modified(&status))
        inode = Int(truncatingIfNeeded: status.st_ino)
    }

    package var digest: Digest { Digest { for part in [size, modified, inode] { $0.add(part) } } }
}

/// Reading and listing files. The path `-` is standard input.
package enum Files {
    package static func read(_ path: String) throws -> [UInt8] {
        var bytes: [UInt8] = []
        try withDescriptor(path) { file, size in
            bytes = [UInt8](unsafeUninitializedCapacity: size) { buffer, count in
                count = size == 0 ? 0 : max(0, fill(UnsafeMutableRawBufferPointer(buffer), from: file))
            }
            try forEachChunk(of: file, named: path, size: size == 0 ? 1 << 16 : 256) { bytes += $0 }
        }
        return bytes
    }

    /// Passes the open file and its size, which is 0 for a pipe.
    static func withDescriptor(_ path: String, _ body: (Int32, Int) throws -> Void) throws {
        let file = path == "-" ? dup(0) : open(path, O_RDONLY | O_CLOEXEC)
        guard file >= 0 else { throw Failure(cannot: "read \(path)") }
        defer { close(file) }
        var status = stat()
        let size = fstat(file, &status) == 0 && status.st_mode & S_IFMT == S_IFREG ? Int(status.st_size) : 0
        guard size <= Limit.fileBytes else { throw Limit.fileTooLarge(path) }
        try body(file, size)
    }

    static func forEachChunk(
        of file: Int32, named path: String, size: Int, _ body: (UnsafeRawBufferPointer) throws -> Void
    ) throws {
        let chunk = UnsafeMutableRawBufferPointer.allocate(byteCount: size, alignment: 1)
        defer { chunk.deallocate() }
        var total = 0
        while true {
            let count = fill(chunk, from: file)
            guard count >= 0 else { throw Failure(cannot: "read \(path)") }
            guard count > 0 else { return }
            total += count
            guard total <= Limit.fileBytes else { throw Limit.fileTooLarge(path) }
            try body(UnsafeRawBufferPointer(rebasing: chunk[..<count]))
        }
    }

    private static func fill(_ buffer: UnsafeMutableRawBufferPointer, from file: Int32) -> Int {
        while true {
            let count = systemRead(file, buffer.baseAddress, buffer.count)
            if count >= 0 || errno != EINTR { return count }
        }
    }

    /// The names in a folder, in natural order.
    package static func list(_ folder: String, hidden: Bool = false) throws -> [String] {
        guard let stream = opendir(folder) else { throw Failure(cannot: "list \(folder)") }
        defer { closedir(stream) }
        var names: [String] = []
        while let entry = readdir(stream) {
            let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
            let name = String(cString: start.assumingMemoryBound(to: CChar.self))
            if name.utf8.first != 46 || (hidden && name != "." && name != "..") { names.append(name) }
        }
        return names.map { ($0.naturalKey, $0) }.sorted { $0.0.lexicographicallyPrecedes($1.0) }.map(\.1)
    }

    package static func makeFolder(_ path: String) throws {
        guard FileStamp(path)?.isFolder != true else { return }
        let parent = FilePath.folder(of: path)
        if parent != path, FileStamp(parent) == nil { try makeFolder(parent) }
        guard mkdir(path, 0o777) != 0 else { return }
        let code = errno
        guard FileStamp(path)?.isFolder == true else { throw Failure(cannot: "make the folder \(path)", code: code) }
    }

    package static func remove(_ path: String) throws {
        guard unlink(path) == 0 || errno == ENOENT else { throw Failure(cannot: "delete \(path)") }
    }

    package static func environment(_ name: String) -> String? {
        getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
    }
}

private func systemRead(_ file: Int32, _ buffer: UnsafeMutableRawPointer?, _ count: Int) -> Int {
    read(file, buffer, count)
}
