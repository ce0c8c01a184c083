import Batch
import Support

/// Counts a run's cards as they are reported.
struct Tally {
    private(set) var done = 0
    private(set) var failed = 0
    private(set) var warned = 0
    let total: Int
    let console: Console

    init(_ plan: Plan, console: Console) { (total, self.console) = (plan.cardCount, console) }

    mutating func add(_ card: CardSummary) {
        done += 1
        if card.hasFailed { failed += 1 } else if !card.diagnostics.isEmpty { warned += 1 }
        console.report(card.diagnostics)
        console.progress(done, of: total)
    }

    var status: Status { failed > 0 ? .failed : .done }

    /// To follow a summary.
    var troubles: String {
        (failed > 0 ? ", \(failed.counted("card")) failed" : "")
            + (warned > 0 ? ", \(warned.counted("card")) with warnings" : "")
    }
}
