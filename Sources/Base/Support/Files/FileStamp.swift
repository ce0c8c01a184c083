internal import CardPressCPlatform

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
