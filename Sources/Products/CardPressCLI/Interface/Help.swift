import Rendering
import Support

/// The help, the man page and the shell completions.
enum Help {
    private static let about = "turn card JSON into PNG images"
    private static let notes = [
        "An INPUT is a card, a deck, a template, a flashcard table, a folder of cards, or - for standard input.",
        "Exit codes: 0 done; 1 a card failed or an image differs; 2 the command could not start; 130 interrupted.",
    ]

    /// Nil when the words ask for no help.
    static func answer(to words: [String]) throws -> String? {
        guard let first = words.first else {
            throw Failure("no command given", hint: "try `cardpress render card.json`, or `cardpress --help`")
        }
        if first == "--version" { return "cardpress \(Release.version)\n" }
        guard first == "help" || words.prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" })
        else { return nil }
        let topic = first == "help" ? words.dropFirst().first : first
        switch topic {
        case "man": return manPage
        case "bash": return bash
        case "zsh": return zsh
        case "fish": return fish
        default: return Command.all.first { $0.name == topic }.map(help) ?? overview
        }
    }

    private static func usage(_ option: Option) -> String {
        (option.letter.map { "-\($0), " } ?? "") + option.flag + (option.about.value.map { " " + $0 } ?? "")
    }

    private static func table(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.count).max() ?? 0
        return rows.map { "  " + $0 + $1.padded(to: $1.count + width - $0.count + 2, with: " ") + "\n" }.joined()
    }

    private static func examples(_ lines: [String]) -> String {
        "\nExamples:\n" + lines.map { "  cardpress \($0)\n" }.joined()
    }

    private static var overview: String {
        "cardpress: \(about)\n\nCommands:\n" + table(Command.all.map { ("\($0.name) \($0.operands)", $0.summary) })
            + examples(["init game my-deck", "render my-deck -o out", "sheet my-deck -o deck.pdf --duplex long"])
            + "\n\(notes.joined(separator: "\n"))\n`cardpress COMMAND --help` lists a command's options. `cardpress --version` prints the version.\n"
    }

    private static func help(_ command: Command) -> String {
        "cardpress \(command.name) \(command.operands)\n  \(command.summary)\n"
            + (command.options.isEmpty
                ? "" : "\nOptions:\n" + table(command.options.map { (usage($0), $0.about.help) }))
            + examples(command.examples)
    }

    private static var manPage: String {
        let roff = { (text: String) in text.replacing("-", with: "\\-") }
        let entries = { (options: [Option]) in
            options.map { ".TP\n\\fB\(roff(usage($0)))\\fR\n\(roff($0.about.help))\n" }.joined()
        }
        let commands = Command.all.map { command in
            let isReader = command.options.contains(.data)
            return
                ".SS cardpress \(command.name) \(roff(command.operands))\n\(command.summary)\(isReader ? "; it takes the card options too" : "")\n"
                + entries(command.options.filter { !isReader || !Option.reading.contains($0) })
        }
        return
            ".TH CARDPRESS 1 \"\" \"cardpress \(Release.version)\"\n.SH NAME\ncardpress \\- \(about)\n.SH DESCRIPTION\n\(roff(notes.joined(separator: "\n.PP\n")))\n"
            + ".SH COMMANDS\n\(commands.joined()).SH CARD OPTIONS\n\(entries(Option.reading))"
            + ".SH EXAMPLES\n.nf\n\(Command.all.flatMap(\.examples).map { "cardpress \(roff($0))\n" }.joined()).fi\n"
    }

    private static var bash: String {
        let values = Option.allCases.filter { !$0.choices.isEmpty }.map {
            "    \($0.flag)) words=\"\($0.choices.joined(separator: " "))\" ;;\n"
        }
        let flags = Command.all.map {
            "    \($0.name)) words=\"\(($0.options.map(\.flag) + ["--help"]).joined(separator: " "))\" ;;\n"
        }
        return """
            _cardpress() {
              local now=${COMP_WORDS[COMP_CWORD]} words=
              case ${COMP_WORDS[COMP_CWORD - 1]} in
            \(values.joined())    init) words="\(starters.joined(separator: " "))" ;;
              esac
              [[ $now == -* ]] && case ${COMP_WORDS[1]} in
            \(flags.joined())  esac
              ((COMP_CWORD == 1)) && words="\(Command.all.map(\.name).joined(separator: " ")) --help --version"
              mapfile -t COMPREPLY < <(compgen -W "$words" -- "$now")
            }
            complete -o default -F _cardpress cardpress

            """
    }

    private static var zsh: String {
        let commands = Command.all.map { command in
            let options = command.options.map { option in
                let value =
                    option.about.value == nil
                    ? ""
                    : option.choices.isEmpty ? ":value:_files" : ":value:(\(option.choices.joined(separator: " ")))"
                return
                    "'\(option.repeats ? "*" : "")\(option.flag)[\(option.about.help.replacing(":", with: "\\:"))]\(value)'"
            }
            let operands =
                command.name == "init"
                ? "'1:kind:(\(starters.joined(separator: " ")))' '2:folder:_files'" : "'*:file:_files'"
            return "  \(command.name)) _arguments \((options + [operands]).joined(separator: " \\\n    ")) ;;\n"
        }
        return """
            #compdef cardpress
            local -a commands=(\(Command.all.map { "'\($0.name):\($0.summary)'" }.joined(separator: " ")))
            if ((CURRENT == 2)); then _describe command commands; return; fi
            shift words; ((CURRENT--))
            case $words[1] in
            \(commands.joined())esac

            """
    }

    private static var fish: String {
        Command.all.flatMap { command in
            ["-f -n __fish_use_subcommand -a \(command.name) -d '\(command.summary)'"]
                + command.options.map { option in
                    let value =
                        option.about.value == nil
                        ? "" : option.choices.isEmpty ? " -r" : " -x -a '\(option.choices.joined(separator: " "))'"
                    return
                        "-n '__fish_seen_subcommand_from \(command.name)' -l \(option.rawValue)\(option.letter.map { " -s \($0)" } ?? "")\(value) -d '\(option.about.help)'"
                }
        }.map { "complete -c cardpress \($0)\n" }.joined()
    }
}
