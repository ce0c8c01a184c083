import Batch
import CardModel
import Support
import TextFormats

/// Follows an exporter's run on the console.
struct Export {
    private(set) var tally: Tally
    private(set) var outcomes: [Exporter.Outcome] = []
    private(set) var written = 0
    private(set) var unchanged = 0

    init(_ plan: Plan, console: Console) { tally = Tally(plan, console: console) }

    mutating func run(_ exporter: Exporter, keepsOutcomes: Bool) throws {
        for outcome in exporter.run() {
            try Interrupt.check()
            tally.add(outcome.summary)
            for path in outcome.olderPictures {
                tally.console.say("note: \(path) is from an earlier run, and stays as it was")
            }
            unchanged += outcome.pictures.count(where: \.isUnchanged)
            written += outcome.pictures.count { !$0.isUnchanged }
            if keepsOutcomes { outcomes.append(outcome) }
            try tally.console.emit(outcome.summary.json(["images": JSON(outcome.pictures.map(Self.json))]))
        }
    }

    private static func json(_ picture: Exporter.Picture) -> JSON {
        JSON(object: [
            "side": JSON(picture.side.rawValue), "path": JSON(picture.path), "width": JSON(picture.width),
            "height": JSON(picture.height),
            "unchanged": JSON(picture.isUnchanged),
        ])
    }

    func summary(in place: String, since start: Double) -> String {
        "Wrote \(written.counted("picture")) to \(place) in \((Clock.now - start).fixed(2)) s"
            + (unchanged > 0 ? ", \(unchanged.grouped) unchanged" : "") + tally.troubles
    }

    func finish() throws {
        try tally.console.finish([
            "ok": JSON(tally.failed == 0), "written": JSON(written), "unchanged": JSON(unchanged),
            "failed": JSON(tally.failed),
        ])
    }
}
