/// Plain work on the disk, for the files that cardpress keeps itself: goldens, journals and stores.
/// What a card or a deck is made from comes in through `FileSource`.
package enum Files {
    /// The path `-` is standard input.
    package static func read(_ path: String) throws -> [UInt8] {
        try InputFile.with(path) { try $0.readAll() }
    }

    /// The names in a folder, in natural order.
    package static func list(_ folder: String, includingHidden: Bool = false) throws -> [String] {
        try names(in: folder).filter { includingHidden || $0.utf8.first != .period }.sortedNaturally()
    }

    /// All the names in a folder, in no order.
    static func names(in folder: String) throws -> [String] {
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
