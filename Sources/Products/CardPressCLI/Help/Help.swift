/// What `--help` prints.
enum Help {
    /// A line of a table with two columns.
    private struct Entry {
        let term: String
        let meaning: String
    }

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

    static var overview: String {
        let commands = Subcommand.allCases.map {
            Entry(term: "\($0.name) \($0.usage.synopsis)", meaning: $0.usage.summary)
        }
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

    static func text(for subcommand: Subcommand) -> String {
        let usage = subcommand.usage
        let options = usage.options.map { Entry(term: $0.synopsis, meaning: $0.help) }

        var sections = ["cardpress \(subcommand.name) \(usage.synopsis)\n  \(usage.summary)"]
        if !options.isEmpty { sections.append("Options:\n" + table(options)) }
        sections.append("Examples:\n" + commandLines(usage.examples))
        return sections.joined(separator: "\n\n") + "\n"
    }

    private static func table(_ entries: [Entry]) -> String {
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
