import CardPressBatch
import CardPressGoldens
import CardPressModel
import CardPressSupport

/// `cardpress test` compares each picture with its golden, or records it.
struct TestCommand: Command {
    static let usage = Usage(
        synopsis: "INPUT... --golden DIR",
        summary: "render and compare with golden images",
        options: [.golden, .update, .prune, .failUnused, .shard] + Option.reportOptions + Option.toleranceOptions
            + Option.cardOptions,
        examples: ["test deck --golden goldens --update", "test deck --golden goldens --report report"])

    private let console: Console
    private let request: DeckRequest
    private let reporter: GoldenReporter
    private let unused: UnusedGoldens
    private var goldens: GoldenRun

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        request = try DeckRequest(arguments)
        reporter = try GoldenReporter(arguments, console: console)
        unused = UnusedGoldens(
            cause: "no card has this golden", prunes: arguments.has(.prune), fails: arguments.has(.failUnused))

        goldens = GoldenRun(folder: try arguments.required(.golden))
        goldens.tolerance = try Tolerance(arguments)
        goldens.updates = arguments.has(.update)
        goldens.reportFolder = reporter.reportFolder
    }

    func run() throws -> ExitStatus {
        // The goldens come first, so that nothing else may take their place even in a run that does not write them.
        let plan = try request.plan(writing: goldens.outputs + reporter.outputs)
        guard plan.conflicts.isEmpty else { throw CardError(plan.conflicts) }

        var findings = try compare(plan)
        if findings.failed > 0 { findings.changedVersions = GoldenVersions.changes(in: goldens.folder) }
        try Stop.onError { try goldens.recordVersions(after: findings.results, of: plan.selection) }
        try unused.settle(
            goldens.strays(plan), in: goldens.folder, findings: &findings, console: console, mayDelete: goldens.owns)
        return try reporter.finish(findings, unusedCause: unused.cause)
    }

    /// A run that compares nothing must not read as a success, so it gives one result that is an error.
    private func compare(_ plan: Plan) throws -> Findings {
        let engine = try request.makeEngine()

        var cards = CardTally(plan, console: console)
        var results: [GoldenRun.Result] = []
        var runWarnings = plan.warnings
        for outcome in goldens.run(plan, engine: engine, options: request.options) {
            try Interrupt.check()
            cards.add(outcome.summary)
            try outcome.results.forEach(reporter.add)
            results += outcome.results
            // A card that is skipped has no result to bear its warnings.
            if outcome.results.isEmpty { runWarnings += outcome.summary.diagnostics }
        }
        if results.isEmpty, !plan.mayBeEmpty {
            let problem = Diagnostic(plan.noCards).respelled(as: OptionName.flags)
            console.report([problem])
            results = [GoldenRun.Result(problem: problem)]
        }
        return Findings(results: results, runWarnings: runWarnings)
    }
}
