import CardPressBatch
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Follows an exporter's run on the console, for `render` and `watch`.
struct ExportReporter {
    private(set) var cards: CardTally
    /// Empty unless they are asked for, since they take memory for every card of the deck.
    private(set) var outcomes: [Exporter.Outcome] = []
    private var writtenCount = 0
    private var unchangedCount = 0
    private let console: Console

    init(_ plan: Plan, console: Console) {
        cards = CardTally(plan, console: console)
        self.console = console
    }

    /// Written or unchanged.
    var pictureCount: Int { writtenCount + unchangedCount }

    /// Runs the exporter to its end, or until the user interrupts.
    mutating func follow(_ exporter: Exporter, keepingOutcomes: Bool) throws {
        for outcome in exporter.run() {
            try Interrupt.check()
            try add(outcome)
            if keepingOutcomes { outcomes.append(outcome) }
        }
    }

    /// Prints the summary. `place` is what it calls the output.
    func finish(place: String, start: ContinuousClock.Instant, unused: UnusedPictures = UnusedPictures()) throws {
        let seconds = start.duration(to: .now) / .seconds(1)
        var summary = "Wrote \(writtenCount.counted("picture")) to \(place) in \(seconds.fixed(2)) s"
        if unchangedCount > 0 { summary += ", \(unchangedCount.grouped) unchanged" }
        console.inform(summary + cards.troubles)
        if let note = unused.note { console.inform(note) }

        try console.json?.finish(
            [
                "ok": JSON(cards.isOK),
                "written": JSON(writtenCount),
                "unchanged": JSON(unchangedCount),
                "failed": JSON(cards.failed),
                "diagnostics": JSON(diagnostics: cards.runWarnings),
            ], and: unused.members)
    }

    private mutating func add(_ outcome: Exporter.Outcome) throws {
        cards.add(outcome.summary)
        let pictures = outcome.pictures.filter { !$0.isRepeat }
        unchangedCount += pictures.count(where: \.isUnchanged)
        writtenCount += pictures.count { !$0.isUnchanged }

        for path in outcome.olderPictures {
            console.say("note: \(path) is from an earlier run, and stays as it was")
        }
        try console.json?.add(card: Self.json(of: outcome))
    }

    private static func json(of outcome: Exporter.Outcome) -> JSON {
        let images = outcome.pictures.map { picture in
            JSON(object: [
                "side": JSON(picture.side.rawValue),
                "path": JSON(picture.path),
                "width": JSON(picture.width),
                "height": JSON(picture.height),
                "unchanged": JSON(picture.isUnchanged),
            ])
        }
        return JSON(card: outcome.summary, details: [JSON.Member("images", JSON(images))])
    }
}
