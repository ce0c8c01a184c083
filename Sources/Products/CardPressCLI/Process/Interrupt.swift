import Support
import Synchronization

/// Ctrl-C and SIGTERM ask a run to stop once the cards in hand are whole. A second one ends it at once.
enum Interrupt {
    private static let flag = Atomic(false)

    static var isRequested: Bool { flag.load(ordering: .relaxed) }

    static func listen() {
        // A static is set up at its first use, which must not be inside a signal handler.
        _ = isRequested

        for number in [SIGINT, SIGTERM] {
            signal(number) { _ in
                let wasRequested = Interrupt.flag.exchange(true, ordering: .relaxed)
                if wasRequested { _exit(ExitStatus.interrupted.rawValue) }
            }
        }
    }

    /// Stops the run if that was asked for.
    static func check() throws {
        if isRequested { throw Stop(status: .interrupted) }
    }
}
