/// The completions for bash. Where they offer no word, bash completes the names of files.
enum BashCompletions {
    static var script: String {
        let firstWords = Subcommand.names + ["--help", "--version"]
        return """
            _cardpress() {
              local now=${COMP_WORDS[COMP_CWORD]} words=
              case ${COMP_WORDS[COMP_CWORD - 1]} in
            \(valueCases.joined(separator: "\n"))
              esac
              [[ $now == -* ]] && case ${COMP_WORDS[1]} in
            \(flagCases.joined(separator: "\n"))
              esac
              ((COMP_CWORD == 1)) && words="\(firstWords.joined(separator: " "))"
              mapfile -t COMPREPLY < <(compgen -W "$words" -- "$now")
            }
            complete -o default -F _cardpress cardpress

            """
    }

    /// What may follow each word that takes one of a few.
    private static var valueCases: [String] {
        var cases: [String] = []
        for flag in Flag.all {
            guard case .oneOf(let words) = flag.form else { continue }
            cases.append(branch(flag.long, offering: words))
        }
        return cases + [branch(Subcommand.initialise.name, offering: InitCommand.Starter.names)]
    }

    /// The flags of each command.
    private static var flagCases: [String] {
        Subcommand.allCases.map { branch($0.name, offering: $0.flags.map(\.long) + ["--help"]) }
    }

    private static func branch(_ pattern: String, offering words: [String]) -> String {
        #"    \#(pattern)) words="\#(words.joined(separator: " "))" ;;"#
    }
}

/// The completions for zsh, as specifications for its `_arguments`, which zshcompsys(1) describes.
enum ZshCompletions {
    static var script: String {
        let commands = Subcommand.allCases.map { "'\($0.name):\($0.command.summary)'" }
        return """
            #compdef cardpress
            local -a commands=(\(commands.joined(separator: " ")))
            if ((CURRENT == 2)); then _describe command commands; return; fi
            shift words; ((CURRENT--))
            case $words[1] in
            \(Subcommand.allCases.map(branch).joined(separator: "\n"))
            esac

            """
    }

    private static func branch(for subcommand: Subcommand) -> String {
        let specifications = subcommand.flags.map(specification) + [operands(of: subcommand)]
        return "  \(subcommand.name)) _arguments \(specifications.joined(separator: " \\\n    ")) ;;"
    }

    private static func specification(of flag: Flag) -> String {
        let repetition = flag.isRepeatable ? "*" : ""
        // A colon separates the parts of a specification.
        let help = flag.help.replacing(":", with: #"\:"#)
        let value =
            switch flag.form {
            case .nothing: ""
            case .named: ":value:_files"
            case .oneOf(let words): ":value:(\(words.joined(separator: " ")))"
            }
        return "'\(repetition)\(flag.long)[\(help)]\(value)'"
    }

    private static func operands(of subcommand: Subcommand) -> String {
        guard subcommand == .initialise else { return "'*:file:_files'" }
        return "'1:kind:(\(InitCommand.Starter.names.joined(separator: " ")))' '2:folder:_files'"
    }
}

/// The completions for fish: a call of its `complete` for each command, and for each of that command's options.
enum FishCompletions {
    static var script: String {
        var rules: [String] = []
        for subcommand in Subcommand.allCases {
            rules.append("-f -n __fish_use_subcommand -a \(subcommand.name) -d '\(subcommand.command.summary)'")
            rules += subcommand.flags.map { rule(for: $0, of: subcommand) }
        }
        return rules.map { "complete -c cardpress \($0)\n" }.joined()
    }

    private static func rule(for flag: Flag, of subcommand: Subcommand) -> String {
        var parts = ["-n '__fish_seen_subcommand_from \(subcommand.name)'", "-l \(flag.name)"]
        if let letter = flag.letter { parts.append("-s \(letter)") }

        switch flag.form {
        case .nothing: break
        case .named: parts.append("-r")
        case .oneOf(let words): parts.append("-x -a '\(words.joined(separator: " "))'")
        }

        parts.append("-d '\(flag.help)'")
        return parts.joined(separator: " ")
    }
}
