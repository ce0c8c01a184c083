import CardPressSupport
import Synchronization

/// Ctrl-C and SIGTERM ask a run to stop once the cards in hand are whole. If that takes long, the process ends under
/// them. No file is harmed by that, since each appears whole or not at all.
enum Interrupt {
    private static let graceMicroseconds: UInt32 = 400_000
    /// For the last words, which a pipe that nobody reads could hold up.
    private static let partingMicroseconds: UInt32 = 300_000
    private static let flag = Atomic(false)

    static var isRequested: Bool { flag.load(ordering: .relaxed) }

    /// `json` is ended, if the process has to be.
    static func listen(endingWith status: ExitStatus, json: JSONResult?) {
        Environment.onFirst(of: [SIGINT, SIGTERM]) {
            for number in [SIGINT, SIGTERM, SIGALRM] {
                signal(number) { _ in _exit(ExitStatus.interrupted.rawValue) }
            }
            flag.store(true, ordering: .relaxed)
            usleep(graceMicroseconds)

            ualarm(partingMicroseconds, 0)
            OutputFile.haltCommits()
            json?.endEarly(problems: [])
            _exit(status.rawValue)
        }
    }

    /// Stops the run if that was asked for.
    static func check() throws {
        if isRequested { throw Stop(status: .interrupted) }
    }
}
