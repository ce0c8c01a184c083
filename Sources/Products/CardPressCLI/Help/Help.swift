import CardPress

/// What `--help` prints.
enum Help {
    static let purpose = "turn card JSON into PNG images"

    /// What holds for every command.
    static let notes = [
        "An INPUT is a card, a deck, a template, a flashcard table, a folder of cards, or - for standard input.",
        "Exit codes: 0 done; 1 a card failed or an image differs; 2 the command could not start; 130 interrupted.",
    ]

    private static let firstSteps = [
        "init game my-deck",
        "render my-deck -o out",
        "sheet my-deck -o deck.pdf --duplex long",
    ]

    /// The text about the program itself that is printed in place of running a command. Nil if none is asked for.
    static func text(askedFor words: [String]) -> String? {
        guard let first = words.first else { return nil }
        if first == "--version" { return "cardpress \(Renderer.version)\n" }
        if first == "help" { return text(on: words.dropFirst().first ?? "") }

        let flags = words.prefix { $0 != Arguments.endOfOptions }
        guard flags.contains("--help") || flags.contains("-h") else { return nil }
        return Subcommand(rawValue: first).map(text(for:)) ?? overview
    }

    /// An unknown topic gives the overview.
    private static func text(on topic: String) -> String {
        switch topic {
        case "man": ManPage.text
        case "bash": BashCompletions.script
        case "zsh": ZshCompletions.script
        case "fish": FishCompletions.script
        default: Subcommand(rawValue: topic).map(text(for:)) ?? overview
        }
    }

    private static var overview: String {
        let commands = Subcommand.allCases.map { ("\($0.name) \($0.command.synopsis)", $0.command.summary) }
        return """
            cardpress: \(purpose)

            Commands:
            \(table(commands))

            Examples:
            \(commandLines(firstSteps))

            \(notes.joined(separator: "\n"))
            `cardpress COMMAND --help` lists a command's options. `cardpress --version` prints the version.

            """
    }

    private static func text(for subcommand: Subcommand) -> String {
        let command = subcommand.command
        let options = subcommand.flags.map { ($0.synopsis, $0.help) }

        var sections = ["cardpress \(subcommand.name) \(command.synopsis)\n  \(command.summary)"]
        if !options.isEmpty { sections.append("Options:\n" + table(options)) }
        sections.append("Examples:\n" + commandLines(command.examples))
        return sections.joined(separator: "\n\n") + "\n"
    }

    private static func table(_ entries: [(term: String, meaning: String)]) -> String {
        let width = entries.map(\.term.count).max() ?? 0
        let lines = entries.map { entry in
            let padding = String(repeating: " ", count: width - entry.term.count)
            return "  \(entry.term)\(padding)  \(entry.meaning)"
        }
        return lines.joined(separator: "\n")
    }

    private static func commandLines(_ examples: [String]) -> String {
        examples.map { "  cardpress \($0)" }.joined(separator: "\n")
    }
}

/// The page cardpress(1), in the macros of man(7).
private enum ManPage {
    static var text: String {
        let examples = Subcommand.allCases.flatMap { $0.command.examples }.map { "cardpress \(escaped($0))" }
        return """
            .TH CARDPRESS 1 "" "cardpress \(Renderer.version)"
            .SH NAME
            \(escaped("cardpress - \(Help.purpose)"))
            .SH DESCRIPTION
            \(Help.notes.map(escaped).joined(separator: "\n.PP\n"))
            .SH COMMANDS
            \(Subcommand.allCases.flatMap(subsection).joined(separator: "\n"))
            .SH CARD OPTIONS
            \(Flag.forCards.flatMap(entry).joined(separator: "\n"))
            .SH EXAMPLES
            .nf
            \(examples.joined(separator: "\n"))
            .fi

            """
    }

    /// The card options are left out where a command takes them all, since they have a section of their own.
    private static func subsection(for subcommand: Subcommand) -> [String] {
        let command = subcommand.command
        var summary = command.summary
        var flags = subcommand.flags
        if Flag.cardReaders.contains(subcommand) {
            summary += "; it takes the card options too"
            flags.removeAll { flag in Flag.forCards.contains { $0.name == flag.name } }
        }
        return [".SS cardpress \(subcommand.name) \(escaped(command.synopsis))", summary] + flags.flatMap(entry)
    }

    private static func entry(for flag: Flag) -> [String] {
        [".TP", #"\fB\#(escaped(flag.synopsis))\fR"#, escaped(flag.help)]
    }

    /// A bare dash would be set as a hyphen, which cannot be pasted into a shell.
    private static func escaped(_ text: String) -> String {
        text.replacing("-", with: #"\-"#)
    }
}
