import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// What one run tells its user: messages and progress on standard error, and results on standard output.
final class Console {
    let isQuiet: Bool
    /// Nil unless `--json` is given.
    let json: JSONResult?
    private var terminal = Terminal()
    /// Whether GitHub Actions reads the lines that are said.
    private var isInWorkflow = false
    /// The problems that were said, each without its card's name.
    private var reported = Set<Digest>()

    init(isQuiet: Bool, printsJSON: Bool) {
        self.isQuiet = isQuiet
        json = printsJSON ? JSONResult() : nil
    }

    convenience init(_ arguments: Arguments) {
        self.init(isQuiet: arguments.has(.quiet), printsJSON: arguments.has(.json))
        isInWorkflow = arguments.has(.github)
    }

    /// Writes to standard output, and fails the run if it cannot.
    static func output(_ text: String) throws {
        try Stop.onError { try OutputFile.write(text, to: FilePath.standardStream) }
    }

    /// For lines that may hold names from cards and files, whose control codes must not reach a terminal.
    static func output(lines: [String]) throws {
        try output(lines.map { $0.printable + "\n" }.joined())
    }

    /// For what is said even in a quiet run.
    func say(_ line: String, color: Terminal.Color? = nil) {
        terminal.writeLine(isInWorkflow ? line.withoutWorkflowCommands : line, color: color)
    }

    /// GitHub Actions reads both streams, so its commands make way for `--json`.
    func send(workflowCommands: [String]) throws {
        guard json != nil else { return try Self.output(lines: workflowCommands) }
        for command in workflowCommands {
            terminal.writeLine(command, color: nil)
        }
    }

    /// For what a quiet run leaves out.
    func inform(_ line: String) {
        if !isQuiet { say(line) }
    }

    func showProgress(done: Int, of total: Int) {
        if !isQuiet { terminal.drawBar(done: done, of: total) }
    }

    /// A problem of a template is said once, for the first card that has it.
    func report(_ diagnostics: [Diagnostic]) {
        for diagnostic in diagnostics.map({ $0.respelled(as: OptionName.flags) }) {
            guard reported.insert(Digest(diagnostic.withoutCard.description)).inserted else { continue }

            let speaker = diagnostic.location == nil ? "cardpress: " : ""
            say(speaker + diagnostic.description, color: diagnostic.severity == .error ? .red : .yellow)
        }
    }

    /// For a run that ends early.
    func endRun(problems: [Diagnostic]) {
        report(problems)
        json?.endEarly(problems: problems)
    }
}

extension String {
    /// A runner takes a line for a command if it starts with `::`, or has the older `##[` anywhere.
    fileprivate var withoutWorkflowCommands: String {
        let line = printable.split(separator: "##[", omittingEmptySubsequences: false).joined(separator: "## [")
        return line.trimmed.utf8.starts(with: "::".utf8) ? "./" + line : line
    }
}
