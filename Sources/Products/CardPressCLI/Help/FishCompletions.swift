/// The completions for fish: a call of its `complete` for each command, and for each of that command's options.
enum FishCompletions {
    static var script: String {
        var rules: [String] = []
        for subcommand in Subcommand.allCases {
            rules.append("-f -n __fish_use_subcommand -a \(subcommand.name) -d '\(subcommand.usage.summary)'")
            rules += subcommand.usage.options.map { rule(for: $0, of: subcommand) }
        }
        return rules.map { "complete -c cardpress \($0)\n" }.joined()
    }

    private static func rule(for option: Option, of subcommand: Subcommand) -> String {
        var parts = ["-n '__fish_seen_subcommand_from \(subcommand.name)'", "-l \(option.rawValue)"]
        if let letter = option.letter { parts.append("-s \(letter)") }

        switch option.value {
        case nil: break
        case .named: parts.append("-r")
        case .oneOf(let words): parts.append("-x -a '\(words.joined(separator: " "))'")
        }

        parts.append("-d '\(option.help)'")
        return parts.joined(separator: " ")
    }
}
