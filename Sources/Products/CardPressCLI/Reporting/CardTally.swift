import CardPressBatch
import CardPressModel
import CardPressSupport

/// Counts a run's cards as they are done, and tells the console of their problems and of the progress.
struct CardTally {
    private(set) var done = 0
    private(set) var failed = 0
    /// The cards that have warnings and did not fail.
    private(set) var warned = 0
    /// Those that belong to no card.
    let runWarnings: [Diagnostic]
    private var printFaults = PrintFaults()
    private let total: Int
    private let console: Console

    init(_ plan: Plan, console: Console) {
        total = plan.cardCount
        self.console = console
        runWarnings = plan.warnings
        console.report(runWarnings)
    }

    var isOK: Bool { failed == 0 }

    /// To follow a summary, as in ", 2 cards failed". It is empty if there were none.
    var troubles: String {
        var text = ""
        if failed > 0 { text += ", \(failed.counted("card")) failed" }
        if warned > 0 { text += ", \(warned.counted("card")) with warnings" }
        return text
    }

    mutating func add(_ card: CardSummary) {
        done += 1
        if card.hasFailed {
            failed += 1
        } else if !card.diagnostics.isEmpty {
            warned += 1
        }

        console.report(printFaults.take(from: card.diagnostics))
        if done == total { console.report(printFaults.diagnostics) }
        console.showProgress(done: done, of: total)
    }
}
