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
        for option in Option.allCases {
            guard case .oneOf(let words) = option.value else { continue }
            cases.append(branch(option.flag, offering: words))
        }
        return cases + [branch(Subcommand.initialise.name, offering: InitCommand.Starter.names)]
    }

    /// The flags of each command.
    private static var flagCases: [String] {
        Subcommand.allCases.map { branch($0.name, offering: $0.usage.options.map(\.flag) + ["--help"]) }
    }

    private static func branch(_ pattern: String, offering words: [String]) -> String {
        #"    \#(pattern)) words="\#(words.joined(separator: " "))" ;;"#
    }
}
