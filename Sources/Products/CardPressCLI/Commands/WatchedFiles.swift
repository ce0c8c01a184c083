import CardPressSupport

/// The files that a round of `watch` asked for, as they were then.
///
/// They are looked at by name, again and again, which needs nothing of the system and survives an editor that saves
/// by renaming.
struct WatchedFiles {
    private static let pollingMicroseconds: UInt32 = 50_000
    /// An editor may be between truncating a file and writing it.
    private static let settlingMicroseconds: UInt32 = 15_000

    /// A stamp is nil where there was no file.
    private var stamps: [String: FileStamp?] = [:]
    /// Writing the pictures changes the stamp of the output folder, which may be an input as well. So under each path
    /// that leads to it, the names in it are followed.
    private var outputListings: [String: [String]?] = [:]

    init(_ files: [String: FileStamp?], output: String) {
        let outputFolder = FilePath.resolved(output)
        for (path, stamp) in files {
            if stamp?.isFolder == true, FilePath.resolved(path) == outputFolder {
                outputListings.updateValue(try? Files.list(path), forKey: path)
            } else {
                stamps.updateValue(stamp, forKey: path)
            }
        }
    }

    /// It also returns when the user interrupts.
    func waitForChange() {
        while !Interrupt.isRequested, !hasChanged {
            usleep(Self.pollingMicroseconds)
        }
        usleep(Self.settlingMicroseconds)
    }

    private var hasChanged: Bool {
        if stamps.contains(where: { path, stamp in FileStamp(path) != stamp }) { return true }
        return outputListings.contains { path, names in (try? Files.list(path)) != names }
    }
}
