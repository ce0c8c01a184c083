import CardPressBatch
import CardPressModel
import CardPressPages
import CardPressSupport

/// `cardpress watch` renders in rounds: once, and again whenever a file that the last round asked for changes.
struct WatchCommand: Command {
    /// What one round hands on to the next.
    private struct Progress {
        var deck: Deck
        var opened: OpenDeck
        /// The cards on the gallery page.
        var shown: [Exporter.Outcome] = []
        /// The messages above them.
        var notes: [String] = []
    }

    static let usage = Usage(
        synopsis: "INPUT... -o DIR",
        summary: "render again on every save, with a live gallery",
        options: [.output, .guides] + Option.cardOptions,
        examples: ["watch deck -o out"])

    private let console: Console
    private let log = FileLog()
    private var request: DeckRequest
    private let folder: String

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        request = try DeckRequest(arguments, log: log)
        request.isIncremental = true
        folder = try arguments.required(.output)

        guard try OutputKind(of: folder) == .folder else {
            throw Failure(.invalidOption, "watch writes to a folder", hint: "as in -o out")
        }
        guard !(request.inputs + arguments.all(.data)).contains(FilePath.standardStream) else {
            throw Failure(.invalidOption, "standard input cannot be watched", hint: "name a file")
        }
    }

    func run() throws -> ExitStatus {
        // A missing input or font, or a file in the way, ends the command here. Later they only fail a round.
        let deck = try request.makeDeck()
        var progress = Progress(deck: deck, opened: try request.open(deck, after: nil))
        _ = try request.makeEngine()
        let obstacles = try request.plan(of: deck, writing: outputs).obstacles
        guard obstacles.isEmpty else { throw CardError(obstacles) }
        try Files.makeFolder(folder)

        console.inform("Watching. Open \(Pages.path(in: folder)); Ctrl-C stops.")
        do {
            while !Interrupt.isRequested {
                let files = try runRound(&progress)
                files.waitForChange()
            }
        } catch let stop as Stop where stop.status == .interrupted {
            // That is how watching is meant to end.
        }
        return .done
    }

    private var destination: Destination { .folder(folder, suffix: "png") }
    private var galleryOutputs: [Output] { Pages.galleryOutputs(in: folder, isLive: true) }
    private var outputs: [Output] { Exporter.outputs(at: destination, isIncremental: true) + galleryOutputs }

    /// Renders and writes the gallery, and returns the files that this depended on.
    private func runRound(_ progress: inout Progress) throws -> WatchedFiles {
        _ = log.take()
        progress.notes = []

        // Each round says its problems afresh, and prints a JSON object of its own.
        let roundConsole = Console(isQuiet: console.isQuiet, printsJSON: console.json != nil)
        var writesGallery = true
        do {
            try render(&progress, console: roundConsole)
        } catch let stop as Stop {
            throw stop
        } catch {
            let problems = Diagnostic.all(in: error).map { $0.respelled(as: OptionName.flags) }
            roundConsole.endRun(problems: problems)
            progress.notes = problems.map(\.description)
            // The page tells of any problem, unless the page itself has a file in its way.
            writesGallery = try request.plan(of: progress.deck, writing: galleryOutputs).conflicts.isEmpty
        }

        do {
            if writesGallery { try Pages.writeGallery(progress.shown, notes: progress.notes, in: folder, isLive: true) }
        } catch {
            roundConsole.report([Diagnostic(error)])
        }
        return WatchedFiles(log.take(), output: folder)
    }

    private func render(_ progress: inout Progress, console: Console) throws {
        let start = ContinuousClock.now
        progress.deck = try request.makeDeck()
        progress.opened = try request.open(progress.deck, after: progress.opened)
        let plan = try request.safePlan(of: progress.deck, writing: outputs)

        let exporter = try Exporter(
            plan, to: destination, engine: request.makeEngine(), options: request.options, isIncremental: true,
            listsElements: true)
        var reporter = ExportReporter(plan, console: console)
        try reporter.follow(exporter, keepingOutcomes: true)

        if progress.opened.hasBrokenFile, reporter.outcomes.count < progress.shown.count {
            // A template is half typed. The last good cards stay on the page, under the message.
            progress.notes = reporter.outcomes.flatMap(\.summary.diagnostics).map(\.description)
        } else {
            progress.shown = reporter.outcomes
        }
        try reporter.finish(place: folder, start: start)
    }
}
