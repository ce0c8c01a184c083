import Support

/// What a run of `test`, or of `diff` on two folders, has found.
package struct Findings: Sendable {
    package var results: [GoldenRun.Result]
    /// The goldens that have no picture, whether or not that fails the run.
    package var unusedGoldens: [String] = []
    /// Those that had none, and have been deleted.
    package var prunedGoldens: [String] = []
    /// What has another version than when the goldens were recorded, which may explain a failure.
    package var changedVersions: [String] = []

    package init(results: [GoldenRun.Result]) {
        self.results = results
    }

    package var failed: Int { results.count(where: \.isFailure) }
    package var updated: Int { results.count { $0.status == .updated } }
    package var passed: Int { results.count { $0.status == .passed } }

    /// As in `3 matched, 1 failed`.
    package var tally: String {
        var tally = "\(passed.grouped) matched, \(failed.grouped) failed"
        if updated > 0 { tally += ", \(updated.grouped) updated" }
        if !prunedGoldens.isEmpty { tally += ", \(prunedGoldens.count.grouped) deleted" }
        return tally
    }

    package var versionNotes: [String] {
        changedVersions.map { "changed since the goldens were recorded: \($0)" }
    }
}
