import CardPress

/// `cardpress test` compares each picture with its golden, or records it.
enum TestCommand: Command {
    static let synopsis = "INPUT... --golden DIR"
    static let summary = "render and compare with golden images"
    static let examples = ["test deck --golden goldens --update", "test deck --golden goldens --report report"]

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        let deck = try arguments.deck()
        var reporter = try GoldenReporter(arguments, console: console)
        let folder = try arguments.required(\.goldenFolder)
        let results = try arguments.renderer().run(deck, .test(goldens: folder, options: reporter.options)) { event in
            try reporter.tell(of: event)
        }
        return try reporter.summarise(results)
    }
}

/// Tells of a run that holds many pictures against goldens.
struct GoldenReporter {
    /// More unused goldens than this are told in one line.
    private static let mostUnusedLines = 3

    var options: GoldenOptions
    private var cards: CardTally
    private let console: Console
    private let annotates: Bool

    init(_ arguments: Arguments, console: Console) throws {
        options = arguments.settings.testing
        options.prunes = arguments.settings.prunes
        cards = CardTally(console)
        self.console = console
        annotates = arguments.settings.annotates
        if options.markdownFile == Arguments.standardStream {
            try arguments.forbid([\.printsJSON, \.annotates], because: "cannot go with --markdown -")
        }
    }

    mutating func tell(of event: DeckEvent<GoldenResult, GoldenResults>) throws {
        try cards.tell(of: event)
        if case .card(let card) = event { try card.sides.map(\.picture).forEach(tell) }
        if case .finished(let results) = event { try tell(of: results) }
    }

    /// Call it once the reports are written.
    func summarise(_ results: GoldenResults) throws -> ExitStatus {
        var summary = "Goldens: \(results.tally)"
        if results.pictures.contains(where: \.status.isMendedByUpdating) {
            summary += "; --update accepts the new pictures"
        }
        if !results.pictures(.unused).isEmpty { summary += "; --update --prune deletes unused goldens" }
        console.inform(summary)
        if let folder = options.reportFolder { console.inform("The report is \(Toolkit.join(folder, "index.html"))") }

        try console.json?.finish([
            "ok": JSON(results.isMatch),
            "passed": JSON(results.pictures(.passed).count),
            "failed": JSON(results.failedCount),
            "updated": JSON(results.pictures(.updated).count),
            "unusedGoldens": JSON(results.unused.remaining),
            "prunedGoldens": JSON(results.unused.deleted),
            "changedVersions": JSON(results.changedVersions),
            "diagnostics": JSON(results.runWarnings),
        ])
        return ExitStatus(isOK: results.isMatch)
    }

    /// A result with changes waits for the end of the run, since others may share them.
    private func tell(of result: GoldenResult) throws {
        if result.changes.isEmpty {
            let line = "\(result.name): \(result.message)"
            if result.status == .updated { console.inform(line) }
            if result.status.isMendedByUpdating { console.say(line, color: .red) }
        }
        if !result.systemFonts.isEmpty {
            let fonts = result.systemFonts.joined(separator: ", ")
            console.say("\(result.name): uses the system font \(fonts), so its golden may not travel", color: .yellow)
        }
        try console.json?.add(card: JSON(result))
    }

    private func tell(of results: GoldenResults) throws {
        if let emptiness = results.emptiness { console.report([emptiness]) }
        console.tellOfSpared(results.unused)
        let failingUnused = results.pictures(.unused)
        try failingUnused.forEach(tell)

        results.changeNotes(.updated).forEach(console.inform)
        console.say(results.changeNotes(.changed), color: .red)

        let unused = results.unused.remaining
        let unusedLines =
            unused.count > Self.mostUnusedLines
            ? ["\(Toolkit.counted(unused.count, "golden")) are unused: \(Toolkit.abridged(unused))"]
            : unused.map { "\($0): \(results.unusedReason)" }
        console.say(unusedLines, color: failingUnused.isEmpty ? .yellow : .red)

        console.say(results.versionNotes, color: .yellow)
        if annotates { try console.send(workflowCommands: results.annotations) }
    }
}
