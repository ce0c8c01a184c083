/// A shell that there are completions for.
enum Shell: String {
    case bash
    case zsh
    case fish

    /// The script that teaches them to it.
    var completions: String {
        switch self {
        case .bash: BashCompletions.script
        case .zsh: ZshCompletions.script
        case .fish: FishCompletions.script
        }
    }
}
