import CardPressBatch
import CardPressFormats
import CardPressGoldens
import CardPressModel
import CardPressPages
import CardPressSupport
import CardPressTextFormats

/// Tells of a run that holds many pictures against goldens, in every form that the command line asks for.
struct GoldenReporter {
    /// More unused goldens than this are told in one line.
    private static let mostUnusedLines = 3

    let reportFolder: String?
    private let console: Console
    private let junitPath: String?
    private let markdownPath: String?
    private let annotates: Bool

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        reportFolder = arguments[.report]
        junitPath = arguments[.junit]
        markdownPath = arguments[.markdown]
        annotates = arguments.has(.github)
        if markdownPath == FilePath.standardStream {
            try arguments.forbid(.json, .github, because: "cannot go with --markdown -")
        }
        if !arguments.has(.update) { try arguments.forbid(.prune, because: "needs --update") }
    }

    /// The files that it writes.
    var outputs: [Output] {
        var outputs = reportFolder.map(Pages.reportOutputs) ?? []
        if let junitPath { outputs.append(Output("the JUnit file", at: .file(junitPath), option: .junitFile)) }
        if let markdownPath {
            outputs.append(Output("the Markdown file", at: .file(markdownPath), option: .markdownFile))
        }
        return outputs
    }

    /// A result with changes waits for the end of the run, since others may share them.
    func add(_ result: GoldenRun.Result) throws {
        if result.changes.isEmpty {
            let line = "\(result.name): \(result.message)"
            if result.status == .updated { console.inform(line) }
            if result.status.isMendedByUpdating { console.say(line, color: .red) }
        }
        if !result.systemFonts.isEmpty {
            let fonts = result.systemFonts.joined(separator: ", ")
            console.say("\(result.name): uses the system font \(fonts), so its golden may not travel", color: .yellow)
        }
        try console.json?.add(card: result.json)
    }

    /// Its results have all been added. `unusedCause` says of one golden why it is unused.
    func finish(_ findings: Findings, unusedCause: String) throws -> ExitStatus {
        tellChanges(in: findings)
        tellUnused(in: findings, cause: unusedCause)
        for note in findings.versionNotes {
            console.say(note, color: .yellow)
        }
        if annotates { try console.send(workflowCommands: findings.annotations) }

        try Stop.onError { try writeFiles(of: findings) }
        try summarise(findings)
        return ExitStatus(isOK: findings.failed == 0)
    }

    private func tellChanges(in findings: Findings) {
        func lines(ofStatus status: GoldenCheck.Status) -> [String] {
            let changes = GroupedChanges(findings.results.filter { $0.status == status && !$0.changes.isEmpty })
            return changes.shared.flatMap { [$0.line, "  " + $0.names.abridged] }
                + changes.own.map { "\($0.name): \($0.message)" }
        }
        lines(ofStatus: .updated).forEach(console.inform)
        for line in lines(ofStatus: .changed) {
            console.say(line, color: .red)
        }
    }

    private func tellUnused(in findings: Findings, cause: String) {
        let unused = findings.unusedGoldens
        let lines =
            unused.count > Self.mostUnusedLines
            ? ["\(unused.count.counted("golden")) are unused: \(unused.abridged)"] : unused.map { "\($0): \(cause)" }
        let isFailure = findings.results.contains { $0.status == .unused }
        for line in lines {
            console.say(line, color: isFailure ? .red : .yellow)
        }
    }

    private func writeFiles(of findings: Findings) throws {
        if let reportFolder { try Pages.writeReport(findings, in: reportFolder) }
        if let junitPath {
            try write(GoldenRun.junit(findings.results, runWarnings: findings.runWarnings), to: junitPath)
        }
        if let markdownPath { try write(markdown: findings.markdown, to: markdownPath) }
    }

    /// In GitHub Actions, all the commands of a step add to one summary. A blank line keeps their blocks apart.
    private func write(markdown: String, to path: String) throws {
        let stepSummary = Environment.value(of: "GITHUB_STEP_SUMMARY").map(FilePath.resolved)
        guard stepSummary == FilePath.resolved(path), let size = FileStamp(path)?.size else {
            return try write(markdown, to: path)
        }
        try OutputFile(path, appending: true).append(size > 0 ? "\n\n" + markdown : markdown)
    }

    private func write(_ text: String, to path: String) throws {
        try Files.makeFolder(FilePath.folder(of: path))
        try OutputFile.write(text, to: path)
    }

    private func summarise(_ findings: Findings) throws {
        var summary = "Goldens: \(findings.tally)"
        if findings.results.contains(where: \.status.isMendedByUpdating) {
            summary += "; --update accepts the new pictures"
        }
        if findings.results.contains(where: { $0.status == .unused }) {
            summary += "; --update --prune deletes unused goldens"
        }
        console.inform(summary)
        if let reportFolder { console.inform("The report is \(Pages.path(in: reportFolder))") }

        try console.json?.finish([
            "ok": JSON(findings.failed == 0),
            "passed": JSON(findings.passed),
            "failed": JSON(findings.failed),
            "updated": JSON(findings.updated),
            "unusedGoldens": findings.unusedGoldens.json,
            "prunedGoldens": findings.prunedGoldens.json,
            "changedVersions": findings.changedVersions.json,
            "diagnostics": JSON(diagnostics: findings.runWarnings),
        ])
    }
}
