import CardPress

/// What one run tells its user: messages and progress on standard error, and results on standard output.
final class Console {
    let isQuiet: Bool
    /// Nil unless `--json` is given.
    let json: JSONResult?
    /// Until then, an error means that the command could not start.
    var hasStartedWork = false
    private var terminal = Terminal()
    /// Whether GitHub Actions reads the lines that are said.
    private let isInWorkflow: Bool
    /// The hashes of the problems that were said, each without its card's name.
    private var reported = Set<Int>()

    init(_ settings: Settings) {
        isQuiet = settings.isQuiet
        json = settings.printsJSON ? JSONResult() : nil
        isInWorkflow = settings.annotates
    }

    /// Writes to standard output, and fails the run if it cannot.
    static func output(_ text: String) throws {
        do {
            try Toolkit.write(Array(text.utf8), to: Arguments.standardStream)
        } catch let error as CardError {
            throw Stop(status: .failed, problems: error.diagnostics)
        }
    }

    /// For lines that may hold names from cards and files, whose control codes must not reach a terminal.
    static func output(lines: [String]) throws {
        try output(lines.map { Toolkit.printable($0) + "\n" }.joined())
    }

    /// For what is said even in a quiet run.
    func say(_ line: String, color: Terminal.Color? = nil) {
        terminal.writeLine(isInWorkflow ? line.withoutWorkflowCommands : line, color: color)
    }

    func say(_ lines: [String], color: Terminal.Color) {
        for line in lines {
            say(line, color: color)
        }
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
        for diagnostic in diagnostics {
            guard reported.insert(diagnostic.withoutCard.description.hashValue).inserted else { continue }

            let speaker = diagnostic.location == nil ? "cardpress: " : ""
            say(speaker + diagnostic.description, color: diagnostic.severity == .error ? .red : .yellow)
        }
    }

    /// Tells what pruning has left, and why.
    func tellOfSpared(_ unused: UnusedPictures) {
        if unused.isPruningWithheld {
            say("nothing is deleted, since a picture failed or none was drawn", color: .yellow)
        }
        guard !unused.strangers.isEmpty else { return }
        say(
            "not deleted, since cardpress cannot tell them for its own: \(Toolkit.abridged(unused.strangers))",
            color: .yellow)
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
        let line = Toolkit.printable(self).split(separator: "##[", omittingEmptySubsequences: false).joined(
            separator: "## [")
        return line.unicodeScalars.drop(while: \.properties.isWhitespace).starts(with: "::".unicodeScalars)
            ? "./" + line : line
    }
}

/// Standard error, with colours and a progress bar where it is a terminal.
struct Terminal {
    /// The raw value is the colour's parameter to "select graphic rendition", in section 8.3.117 of ECMA-48.
    enum Color: Int {
        case red = 31
        case yellow = 33
    }

    private static let eraseLine = "\r\u{1B}[K"
    private static let resetColor = "\u{1B}[0m"
    /// In characters.
    private static let barWidth = 30
    /// The bar is drawn no more often than this, so a short run shows none.
    private static let barInterval = Duration.milliseconds(100)

    private let isInteractive = isatty(STDERR_FILENO) != 0 && getenv("TERM").map { String(cString: $0) } != "dumb"
    private let allowsColor = getenv("NO_COLOR").map { strlen($0) == 0 } ?? true
    private var barDrawnAt = ContinuousClock.now
    private var showsBar = false

    /// The line takes the bar's place. Its control codes are escaped, so that a card cannot control the terminal.
    mutating func writeLine(_ line: String, color: Color?) {
        var text = Toolkit.printable(line)
        if let color, isInteractive, allowsColor {
            text = "\u{1B}[\(color.rawValue)m\(text)\(Self.resetColor)"
        }
        if showsBar { text = Self.eraseLine + text }

        send(text + "\n")
        showsBar = false
    }

    mutating func drawBar(done: Int, of total: Int) {
        guard isInteractive, done < total, barDrawnAt.duration(to: .now) > Self.barInterval else { return }

        let filledWidth = Self.barWidth * done / total
        let filled = String(repeating: "#", count: filledWidth)
        let empty = String(repeating: " ", count: Self.barWidth - filledWidth)
        send("\r[\(filled)\(empty)] \(Toolkit.grouped(done)) of \(Toolkit.grouped(total))")

        barDrawnAt = .now
        showsBar = true
    }

    /// If this fails, there is nowhere left to say so.
    private func send(_ text: String) {
        _ = text.withCString { text in withVaList([text]) { vdprintf(STDERR_FILENO, "%s", $0) } }
    }
}
