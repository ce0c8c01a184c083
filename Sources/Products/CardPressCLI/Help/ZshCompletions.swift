/// The completions for zsh, as specifications for its `_arguments`, which zshcompsys(1) describes.
enum ZshCompletions {
    static var script: String {
        let commands = Subcommand.allCases.map { "'\($0.name):\($0.usage.summary)'" }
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
        let specifications = subcommand.usage.options.map(specification) + [operands(of: subcommand)]
        return "  \(subcommand.name)) _arguments \(specifications.joined(separator: " \\\n    ")) ;;"
    }

    private static func specification(of option: Option) -> String {
        let repetition = option.isRepeatable ? "*" : ""
        // A colon separates the parts of a specification.
        let help = option.help.replacing(":", with: #"\:"#)
        let value =
            switch option.value {
            case nil: ""
            case .named: ":value:_files"
            case .oneOf(let words): ":value:(\(words.joined(separator: " ")))"
            }
        return "'\(repetition)\(option.flag)[\(help)]\(value)'"
    }

    private static func operands(of subcommand: Subcommand) -> String {
        guard subcommand == .initialise else { return "'*:file:_files'" }
        return "'1:kind:(\(InitCommand.Starter.names.joined(separator: " ")))' '2:folder:_files'"
    }
}
