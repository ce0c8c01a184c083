import CardModel
import Support
import TextFormats

/// Messages and progress on standard error, results on standard output.
final class Console {
    let printsJSON: Bool
    private let isQuiet: Bool
    private let isTerminal = isatty(2) != 0 && Environment.value(of: "TERM") != "dumb"
    private var said = Set<Digest>()
    private var lastDrawn = Clock.now
    private var showsBar = false
    private var hasOpenList = false

    init(isQuiet: Bool, printsJSON: Bool) { (self.isQuiet, self.printsJSON) = (isQuiet, printsJSON) }

    static func output(_ text: String) throws {
        try Stop.onError { try OutputFile.write(text, to: "-") }
    }

    private func send(_ text: String) { _ = Array(text.utf8).withUnsafeBytes { OutputFile.send($0, to: 2) } }

    /// `color` is an ANSI code. Text from cards cannot control the terminal.
    func say(_ line: String, color: Int? = nil) {
        let tint = isTerminal && Environment.value(of: "NO_COLOR") == nil ? color : nil
        send(
            (showsBar ? "\r\u{1B}[K" : "") + (tint.map { "\u{1B}[\($0)m\(line.printable)\u{1B}[0m" } ?? line.printable)
                + "\n")
        showsBar = false
    }

    func inform(_ line: String) { if !isQuiet { say(line) } else if showsBar { send("\r\u{1B}[K") } }

    /// A problem of a template is said once, for the first card that has it.
    func report(_ diagnostics: [Diagnostic]) {
        for diagnostic in diagnostics {
            var anonymous = diagnostic
            anonymous.card = nil
            guard said.insert(Digest(anonymous.description)).inserted else { continue }
            say(
                (diagnostic.location == nil ? "cardpress: " : "") + diagnostic.description,
                color: diagnostic.severity == .error ? 31 : 33)
        }
    }

    func progress(_ done: Int, of total: Int) {
        guard isTerminal, !isQuiet, Clock.now - lastDrawn > 0.1, done < total else { return }
        let filled = 30 * done / total
        send(
            "\r[\(String(repeating: "#", count: filled))\(String(repeating: " ", count: 30 - filled))] \(done.grouped) of \(total.grouped)"
        )
        (lastDrawn, showsBar) = (Clock.now, true)
    }

    /// Adds to the list `cards` of the JSON result, which is printed as it grows.
    func emit(_ card: @autoclosure () -> JSON) throws {
        guard printsJSON else { return }
        try Self.output(
            (hasOpenList ? ",\n    " : "{\n  \"version\": 1,\n  \"cards\": [\n    ") + card().written(indent: "    "))
        hasOpenList = true
    }

    /// Completes the JSON result.
    func finish(_ members: KeyValuePairs<String, JSON?>, and more: [JSON.Member] = [], hasCards: Bool = true) throws {
        guard printsJSON else { return }
        let head = hasOpenList ? "\n  ]" : "{\n  \"version\": 1" + (hasCards ? ",\n  \"cards\": []" : "")
        let rest = (JSON(object: members, and: more).members ?? []).map {
            ",\n  \"\($0.key)\": \($0.value.written(indent: "  "))"
        }
        try Self.output(head + rest.joined() + "\n}\n")
    }

    /// For a run that ends early.
    func endRun(problems: [Diagnostic]) {
        report(problems)
        try? finish(["ok": JSON(false), "diagnostics": problems.json])
    }
}
