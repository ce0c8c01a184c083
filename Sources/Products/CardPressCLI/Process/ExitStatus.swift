/// The exit codes.
enum ExitStatus: Int32 {
    case done = 0
    /// A card failed, an image differs or a file could not be written.
    case failed = 1
    /// The command line or the inputs were refused.
    case couldNotStart = 2
    /// 128 plus the number of SIGINT, as shells report it.
    case interrupted = 130

    init(isOK: Bool) {
        self = isOK ? .done : .failed
    }
}
