import CardPressSupport

/// Which files the tests of this process have used for goldens. Two tests that share one would each record over the
/// other, and fail only in the next run.
final class GoldenClaims: Sendable {
    private struct State {
        /// The golden's name, by the path of each of its files.
        var owners: [String: String] = [:]
        /// The goldens that a recording test has written or found to match.
        var recorded: Set<String> = []
    }

    static let shared = GoldenClaims()

    private let state = Locked(State())

    /// It throws if another name leads to one of those files.
    func claim(_ paths: [String], for name: String) throws {
        try state.withLock { state in
            for path in paths {
                guard let owner = state.owners[path], owner != name else { continue }
                throw Failure(
                    .nameConflict, "the goldens \(owner.quoted) and \(name.quoted) would share the file \(path)",
                    hint: "rename one of them")
            }
            for path in paths {
                state.owners[path] = name
            }
        }
    }

    /// Runs `body` while no other test records, and tells it whether one has recorded this golden already.
    func record<Output: Sendable>(_ path: String, _ body: (_ isRecorded: Bool) throws -> Output) rethrows -> Output {
        try state.withLock { state in
            let output = try body(state.recorded.contains(path))
            state.recorded.insert(path)
            return output
        }
    }
}
