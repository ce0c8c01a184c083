import CardPressModel
import CardPressSupport

/// The `cardpress` command. It prints help or runs a subcommand, and turns what went wrong into an exit code.
@main
enum Main {
    static func main() {
        Environment.keepFreedMemory()

        // A closed pipe and a file over its limit then show as errors that can be explained.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)

        let status = run()

        // Everything is written and closed; tearing down the libraries would only take time.
        _exit(status.rawValue)
    }

    private static func run() -> ExitStatus {
        // A command line that cannot be parsed is answered in JSON too, if it asks for that.
        var console = Console(isQuiet: false, printsJSON: CommandLine.arguments.contains(Option.json.flag))
        do {
            let words = try Environment.arguments()
            if let topic = HelpTopic(askedFor: words) {
                try Console.output(topic.text)
                return .done
            }

            let arguments = try Arguments(words)
            console = Console(arguments)
            // Watching is meant to end that way, and prints an object for each round.
            let isWatch = arguments.subcommand == .watch
            Interrupt.listen(endingWith: isWatch ? .done : .interrupted, json: isWatch ? nil : console.json)

            let command = try arguments.subcommand.type.init(arguments, console: console)
            return try command.run()
        } catch let stop as Stop {
            console.endRun(problems: stop.problems)
            return stop.status
        } catch {
            console.endRun(problems: Diagnostic.all(in: error))
            // A full disk is no fault of the command line, however early it shows.
            return Failure(error).isOutOfSpace ? .failed : .couldNotStart
        }
    }
}
