import CardPressModel
import CardPressSupport

/// What a run of `test`, or of `diff` on two folders, has found.
package struct Findings: Sendable {
    package var results: [GoldenRun.Result]
    /// The goldens that have no picture, whether or not that fails the run.
    package var unusedGoldens: [String] = []
    /// Those that had none, and have been deleted.
    package var prunedGoldens: [String] = []
    /// What has another version than when the goldens were recorded, which may explain a failure.
    package var changedVersions: [String] = []
    /// Those that belong to no card.
    package let runWarnings: [Diagnostic]

    package init(results: [GoldenRun.Result], runWarnings: [Diagnostic] = []) {
        self.results = results
        self.runWarnings = runWarnings
    }

    /// Of the run and of its cards. One of a template comes once, for the first card that has it.
    package var warnings: [Diagnostic] {
        var seen = Set<Diagnostic>()
        return (runWarnings + results.flatMap(\.warnings)).filter { seen.insert($0.withoutCard).inserted }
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
