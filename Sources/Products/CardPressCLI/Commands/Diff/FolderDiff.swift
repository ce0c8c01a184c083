import CardPress
import CardPressGoldens
import CardPressModel
import CardPressRendering
import CardPressSupport

/// `cardpress diff` on two folders. The first holds the goldens.
struct FolderDiff: Work {
    private let console: Console
    private let reporter: GoldenReporter
    private let unused: UnusedGoldens
    private let jobs: Int
    private var folders: FolderRun

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        reporter = try GoldenReporter(arguments, console: console)
        jobs = try Renderer.Options(arguments).jobs
        try arguments.forbid(.output, because: "is for two images; --report shows the differences of two folders")

        let expected = arguments.operands[0]
        let actual = arguments.operands[1]
        let isFirstRecording = arguments.has(.update) && !Files.isTaken(expected)
        for path in isFirstRecording ? [actual] : [expected, actual] where FileStamp(path)?.isFolder != true {
            let canBeRecorded = path == expected && !Files.isTaken(path)
            throw Failure(
                .missingFile, "there is no folder \(path)",
                hint: canBeRecorded ? "--update makes it from \(actual)" : "give two images or two folders")
        }

        unused = UnusedGoldens(cause: "\(actual) has no such picture", prunes: arguments.has(.prune), fails: true)
        folders = try FolderRun(
            expected: expected, actual: actual, updates: arguments.has(.update), prunes: unused.prunes)
        folders.tolerance = try Tolerance(arguments)
        folders.reportFolder = reporter.reportFolder
    }

    func run() throws -> ExitStatus {
        let conflicts = folders.conflicts(with: reporter.outputs)
        guard conflicts.isEmpty else { throw CardError(conflicts) }

        var findings = Findings(results: try compare())
        try unused.settle(folders.strays, in: folders.expectedFolder, findings: &findings, console: console)
        return try reporter.finish(findings, unusedCause: unused.cause)
    }

    private func compare() throws -> [GoldenRun.Result] {
        guard !folders.names.isEmpty else {
            console.report([FolderRun.noPictures])
            return [GoldenRun.Result(problem: FolderRun.noPictures)]
        }

        var results: [GoldenRun.Result] = []
        for result in folders.run(jobs: jobs) {
            try Interrupt.check()
            if result.status == .error { console.say("\(result.name): \(result.message)", color: .red) }
            try reporter.add(result)
            results.append(result)
            console.showProgress(done: results.count, of: folders.names.count)
        }
        return results
    }
}
