import Support
import Synchronization

/// Ctrl-C and SIGTERM ask a run to stop once the cards in hand are whole. A second one ends it at once.
enum Interrupt {
    private static let flag = Atomic(false)

    static var isRequested: Bool { flag.load(ordering: .relaxed) }

    static func listen() {
        _ = isRequested
        for number in [SIGINT, SIGTERM] {
            signal(number) { _ in
                if Interrupt.flag.exchange(true, ordering: .relaxed) { _exit(Status.interrupted.rawValue) }
            }
        }
    }

    static func check() throws { if isRequested { throw Stop(status: .interrupted) } }
}
