internal import CardPressCPlatform

/// Plain work on the disk, for the files that cardpress keeps itself: goldens, journals and stores.
/// What a card or a deck is made from comes in through `FileSource`.
package enum Files {
    /// The path `-` is standard input.
    package static func read(_ path: String) throws -> [UInt8] {
        try InputFile.with(path) { try $0.readAll() }
    }

    /// The names in a folder that are not hidden, in natural order.
    package static func list(_ folder: String) throws -> [String] {
        try names(in: folder).filter { $0.utf8.first != .period }.sortedNaturally()
    }

    /// All the names in a folder, in no order.
    package static func names(in folder: String) throws -> [String] {
        guard let entries = opendir(folder) else { throw Failure(cannot: "list \(folder)") }
        defer { closedir(entries) }

        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        var names: [String] = []
        while let entry = readdir(entries) {
            let name = String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
            if name != ".", name != ".." { names.append(name) }
        }
        return names
    }

    /// Makes the folders above it too. It is no failure if it exists.
    package static func makeFolder(_ path: String) throws {
        guard FileStamp(path)?.isFolder != true else { return }
        let parent = FilePath.folder(of: path)
        if parent != path, !isTaken(parent) { try makeFolder(parent) }

        guard mkdir(path, 0o777) != 0 else { return }
        let failure = Failure(cannot: "make the folder \(path)")
        // Another thread or run may have made it meanwhile.
        guard FileStamp(path)?.isFolder == true else { throw failure }
    }

    /// Does `work` while no other process or thread holds the folder's lock.
    package static func withLock<Result>(onFolder folder: String, _ work: () throws -> Result) throws -> Result {
        let descriptor = open(folder, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure(cannot: "open the folder \(folder)") }
        defer { close(descriptor) }

        while flock(descriptor, LOCK_EX) != 0 {
            guard errno == EINTR else { throw Failure(cannot: "lock the folder \(folder)") }
        }
        return try work()
    }

    /// It is no failure if there is no such file. This never deletes a folder.
    package static func remove(_ path: String) throws {
        guard unlink(path) == 0 || errno == ENOENT else { throw Failure(cannot: "delete \(path)") }
    }

    /// Whether anything has that name, even a link that leads nowhere.
    package static func isTaken(_ path: String) -> Bool {
        kind(of: path) != nil
    }

    /// Whether it is a regular file, and no link to one.
    package static func isPlain(_ path: String) -> Bool {
        kind(of: path) == S_IFREG
    }

    /// False for anything but a plain file.
    package static func file(_ path: String, startsWith text: String) -> Bool {
        guard isPlain(path), let file = try? Blob.map(path) else { return false }
        return withExtendedLifetime(file) { file.bytes.starts(with: text.utf8) }
    }

    /// The first link among the folders that lead from `root` to the file at the relative `path`.
    package static func linkedFolder(onTheWayTo path: String, from root: String) -> String? {
        let folders = sequence(first: FilePath.folder(of: path), next: FilePath.folder(of:)).prefix { $0 != "." }
        return folders.map { FilePath.join(root, $0) }.last(where: isLink)
    }

    package static func isLink(_ path: String) -> Bool {
        kind(of: path) == S_IFLNK
    }

    /// Of what has that name itself: a link is not followed.
    private static func kind(of path: String) -> mode_t? {
        var status = stat()
        return lstat(path, &status) == 0 ? status.st_mode & S_IFMT : nil
    }
}

/// What a file's metadata says; it differs once the file has been changed or replaced.
package struct FileStamp: Hashable, Sendable {
    package let isFolder: Bool
    /// False for folders, pipes and devices.
    package let isRegular: Bool
    package let size: Int
    /// In nanoseconds since 1970.
    package let modified: Int
    package let inode: Int

    /// Nil when nothing is at `path`. Links are followed.
    package init?(_ path: String) {
        var status = stat()
        guard !path.utf8.contains(0), stat(path, &status) == 0 else { return nil }
        isFolder = status.st_mode & S_IFMT == S_IFDIR
        isRegular = status.st_mode & S_IFMT == S_IFREG
        size = Int(status.st_size)
        modified = Int(cp_modified(&status))
        inode = Int(truncatingIfNeeded: status.st_ino)
    }

    package var digest: Digest { Digest(combining: size, modified, inode) }
}

/// A file that is open for reading. Foundation's readers take neither pipes nor a limit on the size.
struct InputFile {
    private static let pipeChunkSize = 64 << 10
    /// Enough to find the end of a file whose size was known.
    private static let tailChunkSize = 256

    let path: String
    let descriptor: Int32
    /// 0 for a pipe.
    let size: Int

    /// Opens the file for the length of `body`. The path `-` is standard input.
    static func with<Result>(_ path: String, _ body: (InputFile) throws -> Result) throws -> Result {
        let isStandardInput = path == FilePath.standardStream
        let descriptor = isStandardInput ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Failure(cannot: "read \(path)") }
        defer { close(descriptor) }

        var status = stat()
        let isRegular = fstat(descriptor, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
        let size = isRegular ? Int(status.st_size) : 0
        guard size <= Limit.fileBytes else { throw Limit.fileTooLarge(path) }
        return try body(InputFile(path: path, descriptor: descriptor, size: size))
    }

    func readAll() throws -> [UInt8] {
        var bytes = [UInt8](unsafeUninitializedCapacity: size) { buffer, count in
            count = size == 0 ? 0 : max(0, fill(UnsafeMutableRawBufferPointer(buffer)))
        }
        try forEachChunk(ofSize: size == 0 ? Self.pipeChunkSize : Self.tailChunkSize) { bytes += $0 }
        return bytes
    }

    /// Goes through what has not been read yet.
    func forEachChunk(ofSize chunkSize: Int, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
        let chunk = UnsafeMutableRawBufferPointer.allocate(byteCount: chunkSize, alignment: 1)
        defer { chunk.deallocate() }

        var total = 0
        while true {
            let count = fill(chunk)
            guard count >= 0 else { throw Failure(cannot: "read \(path)") }
            guard count > 0 else { return }
            total += count
            guard total <= Limit.fileBytes else { throw Limit.fileTooLarge(path) }
            try body(UnsafeRawBufferPointer(rebasing: chunk[..<count]))
        }
    }

    /// The number of bytes read, or -1 with `errno` set.
    private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int {
        while true {
            let count = read(descriptor, buffer.baseAddress, buffer.count)
            if count >= 0 || errno != EINTR { return count }
        }
    }
}
