import CardPressRendering

/// A text about the program itself, which is printed in place of running a command.
enum HelpTopic {
    case version
    case overview
    case command(Subcommand)
    case manPage
    case completions(Shell)

    /// Nil when the words ask for no help.
    init?(askedFor words: [String]) {
        guard let first = words.first else { return nil }
        let flags = words.prefix { $0 != Arguments.endOfOptions }

        if first == "--version" {
            self = .version
        } else if first == "help" {
            self.init(named: words.dropFirst().first ?? "")
        } else if flags.contains("--help") || flags.contains("-h") {
            self = Subcommand(rawValue: first).map(HelpTopic.command) ?? .overview
        } else {
            return nil
        }
    }

    /// An unknown name gives the overview.
    private init(named name: String) {
        if name == "man" {
            self = .manPage
        } else if let shell = Shell(rawValue: name) {
            self = .completions(shell)
        } else if let subcommand = Subcommand(rawValue: name) {
            self = .command(subcommand)
        } else {
            self = .overview
        }
    }

    var text: String {
        switch self {
        case .version: "cardpress \(Release.version)\n"
        case .overview: Help.overview
        case .command(let subcommand): Help.text(for: subcommand)
        case .manPage: ManPage.text
        case .completions(let shell): shell.completions
        }
    }
}
