import CardPress
import Synchronization

#if canImport(Glibc)
    @_exported import Glibc
#elseif canImport(Musl)
    @_exported import Musl
#else
    @_exported import Darwin
#endif

/// The `cardpress` command. It prints help or runs a subcommand, and turns what went wrong into an exit code.
@main
enum Main {
    static func main() {
        Toolkit.keepFreedMemory()

        // A closed pipe and a file over its limit then show as errors that can be explained.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)

        // Everything is written and closed by then; tearing down the libraries would only take time.
        _exit(run().rawValue)
    }

    private static func run() -> ExitStatus {
        // A command line that cannot be parsed is answered in the form that it asks for, too.
        var fallback = Settings()
        fallback.printsJSON = CommandLine.arguments.contains("--json")
        fallback.annotates = CommandLine.arguments.contains("--github")
        var console = Console(fallback)
        do {
            let words = try Arguments.words()
            if let text = Help.text(askedFor: words) {
                try Console.output(text)
                return .done
            }

            let arguments = try Arguments(words)
            console = Console(arguments.settings)
            // Watching is meant to end that way, and prints an object for each round.
            let isWatch = arguments.subcommand == .watch
            Interrupt.listen(endingWith: isWatch ? .done : .interrupted, json: isWatch ? nil : console.json)
            return try arguments.subcommand.command.run(arguments, console: console)
        } catch let stop as Stop {
            console.endRun(problems: stop.problems)
            return stop.status
        } catch {
            let error = error as? CardError ?? CardError(.other, "\(error)", hint: nil)
            console.endRun(problems: error.diagnostics)
            // A full disk is no fault of the command line, however early it shows.
            return console.hasStartedWork || error.isOutOfSpace ? .failed : .couldNotStart
        }
    }
}

/// The exit codes.
enum ExitStatus: Int32 {
    case done = 0
    /// A card failed, an image differs or a file could not be written.
    case failed = 1
    /// The command line or the inputs were refused.
    case couldNotStart = 2
    /// 128 plus the number of SIGINT, as shells report it.
    case interrupted = 130

    init(isOK: Bool) {
        self = isOK ? .done : .failed
    }
}

/// Ends the command with that status, even in the middle of `watch`.
struct Stop: Error {
    let status: ExitStatus
    var problems: [Diagnostic] = []
}

/// Ctrl-C and SIGTERM ask a run to stop once the cards in hand are whole. If that takes long, the process ends under
/// them. No file is harmed by that, since each appears whole or not at all.
enum Interrupt {
    private static let graceMicroseconds: UInt32 = 400_000
    /// For the last words, which a pipe that nobody reads could hold up.
    private static let partingMicroseconds: UInt32 = 300_000
    private static let flag = Atomic(false)
    private static let ending = Mutex<(status: ExitStatus, json: JSONResult?)>((.interrupted, nil))

    static var isRequested: Bool { flag.load(ordering: .relaxed) }

    private static var signals: sigset_t {
        var set = sigset_t()
        sigemptyset(&set)
        sigaddset(&set, SIGINT)
        sigaddset(&set, SIGTERM)
        return set
    }

    /// `json` is ended, if the process has to be. Call it before any other thread is started, since those must inherit
    /// the blocking of the signals.
    static func listen(endingWith status: ExitStatus, json: JSONResult?) {
        ending.withLock { $0 = (status, json) }
        var signals = signals
        pthread_sigmask(SIG_BLOCK, &signals, nil)

        var thread = pthread_t(bitPattern: 0)
        guard pthread_create(&thread, nil, { _ in Interrupt.awaitSignal() }, nil) != 0 else { return }
        pthread_sigmask(SIG_UNBLOCK, &signals, nil)
    }

    /// Stops the run if that was asked for.
    static func check() throws {
        if isRequested { throw Stop(status: .interrupted) }
    }

    private static func awaitSignal() -> Never {
        var signals = signals
        var received: Int32 = 0
        sigwait(&signals, &received)

        // A second signal ends the process at once.
        for number in [SIGINT, SIGTERM, SIGALRM] {
            signal(number) { _ in _exit(ExitStatus.interrupted.rawValue) }
        }
        pthread_sigmask(SIG_UNBLOCK, &signals, nil)
        flag.store(true, ordering: .relaxed)
        usleep(graceMicroseconds)

        ualarm(partingMicroseconds, 0)
        Toolkit.haltWriting()
        let (status, json) = ending.withLock { $0 }
        json?.endEarly(problems: [])
        _exit(status.rawValue)
    }
}
