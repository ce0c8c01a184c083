/// What a subcommand does, and what the help says of it.
protocol Command {
    /// What follows its name in the help.
    static var synopsis: String { get }
    static var summary: String { get }
    /// Command lines without the program's name. There is at least one.
    static var examples: [String] { get }

    /// It refuses a wrong command line before it writes anything.
    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus
}

/// The first word of a command line, in the order of the help.
enum Subcommand: String, CaseIterable {
    case render
    case check
    case test
    case diff
    case sheet
    case watch
    case initialise = "init"
    case fonts

    static var names: [String] { allCases.map(\.name) }

    var name: String { rawValue }

    var flags: [Flag] { Flag.all.filter { $0.commands.contains(self) } }

    /// For a command line that lacks something.
    var exampleHint: String { "as in `cardpress \(command.examples[0])`" }

    var command: any Command.Type {
        switch self {
        case .render: RenderCommand.self
        case .check: CheckCommand.self
        case .test: TestCommand.self
        case .diff: DiffCommand.self
        case .sheet: SheetCommand.self
        case .watch: WatchCommand.self
        case .initialise: InitCommand.self
        case .fonts: FontsCommand.self
        }
    }
}
