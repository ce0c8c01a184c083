import CardModel
import Support
import TextFormats

@main
enum Main {
    static func main() {
        Environment.keepFreedMemory()
        // A closed pipe and a file over its limit then show as errors that can be explained.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        let status = run(Array(CommandLine.arguments.dropFirst()))
        // Everything is written and closed; tearing down the libraries would only take time.
        _exit(status.rawValue)
    }

    private static func run(_ words: [String]) -> Status {
        var console = Console(isQuiet: false, printsJSON: words.contains("--json"))
        do {
            if let text = try Help.answer(to: words) {
                try Console.output(text)
                return .done
            }
            let arguments = try Arguments(words)
            console = Console(isQuiet: arguments.has(.quiet), printsJSON: arguments.has(.json))
            return try arguments.command.run(arguments, console)
        } catch let stop as Stop {
            console.endRun(problems: stop.problems)
            return stop.status
        } catch {
            console.endRun(problems: Diagnostic.all(in: error))
            return .couldNotStart
        }
    }
}

/// The exit codes.
enum Status: Int32 {
    case done = 0
    case failed = 1
    case couldNotStart = 2
    case interrupted = 130
}

/// Ends a command that had started. Any other error means that it could not.
struct Stop: Error {
    var status: Status
    var problems: [Diagnostic] = []

    static func onError<Result>(_ body: () throws -> Result) throws -> Result {
        do { return try body() } catch {
            throw error as? Stop ?? Stop(status: .failed, problems: Diagnostic.all(in: error))
        }
    }
}
