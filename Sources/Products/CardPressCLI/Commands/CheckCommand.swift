import CardPressBatch
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// `cardpress check` finds the problems that rendering would, and shows where each element goes.
struct CheckCommand: Command {
    static let usage = Usage(
        synopsis: "INPUT... [--json]",
        summary: "find problems and show the layout, writing nothing",
        options: [.print] + Option.cardOptions,
        examples: ["check deck --strict", "check deck --print --bleed 0.125in", "check card.json --json"])

    private let console: Console
    private let request: DeckRequest

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        request = try DeckRequest(arguments)
    }

    func run() throws -> ExitStatus {
        let plan = try request.plan(writing: Exporter.outputsOfCheck)
        try plan.requireCards()
        let engine = try request.makeEngine()
        console.report(plan.conflicts)

        var cards = CardTally(plan, console: console)
        for card in plan.check(with: engine, options: request.options) {
            try Interrupt.check()
            cards.add(card.summary)
            try showLayout(of: card)
        }
        return try finish(cards, of: plan)
    }

    private func showLayout(of card: PreparedCard) throws {
        let listings = card.faces.map(LayoutListing.init)
        if let json = console.json {
            let sides = JSON.Member("sides", JSON(listings.map(\.json)))
            try json.add(card: JSON(card: card.summary, details: [sides]))
        } else if !console.isQuiet {
            try Console.output(lines: listings.flatMap(\.lines))
        }
    }

    private func finish(_ cards: CardTally, of plan: Plan) throws -> ExitStatus {
        let conflicts = plan.conflicts
        let isOK = cards.isOK && conflicts.isEmpty
        var verdict = isOK && cards.warned == 0 && plan.warnings.isEmpty ? ": no problems" : cards.troubles
        if !conflicts.isEmpty { verdict += ", \(conflicts.count.counted("picture")) with another's name" }
        console.inform("Checked \(cards.done.counted("card"))\(verdict)")

        try console.json?.finish([
            "ok": JSON(isOK),
            "failed": JSON(cards.failed),
            "diagnostics": JSON(diagnostics: plan.warnings + conflicts),
        ])
        return ExitStatus(isOK: isOK)
    }
}
