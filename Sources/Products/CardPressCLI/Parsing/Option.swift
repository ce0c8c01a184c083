import CardPressModel

/// A flag. These and each command's `Usage` give the parser, the help, the man page and the completions.
enum Option: String, CaseIterable {
    // These are for every command that reads cards, and some for others too.
    case output
    case data
    case set
    case fonts
    case language
    case bleed
    case extendBleed = "extend-bleed"
    case rotate
    case side
    case scale
    case width
    case only
    case jobs
    case strict
    case allow
    case placeholders
    case root
    case quiet
    case json
    case noSystemFonts = "no-system-fonts"
    case encoding
    case separator
    case front
    case back
    case noHeader = "no-header"

    // These are for writing pictures.
    case format
    case quality
    case compression
    case incremental
    case shard
    case guides
    case gallery
    case sharedBack = "shared-back"

    // This is for checking.
    case print

    // These are for comparing pictures.
    case golden
    case update
    case report
    case junit
    case markdown
    case github
    case git
    case prune
    case failUnused = "fail-unused"
    case threshold
    case ignore
    case maxDiff = "max-diff"
    case ignoreAntialiasing = "ignore-antialiasing"

    // These are for sheets.
    case paper
    case margin
    case gap
    case duplex
    case fold
    case cmyk
    case cutLines = "cut-lines"
    case backsFirst = "backs-first"
    case tts
    case backOffset = "back-offset"
    case cardSize = "card-size"
    case baseURL = "base-url"

    /// What every command that reads cards takes, in the order of the help.
    static let cardOptions: [Option] = [
        .data, .set, .only, .side, .scale, .width, .rotate, .bleed, .extendBleed, .fonts, .noSystemFonts,
        .language, .encoding, .separator, .noHeader, .front, .back, .root, .placeholders, .strict, .allow, .jobs,
        .quiet, .json,
    ]

    /// What every command that compares pictures takes.
    static let toleranceOptions: [Option] = [.threshold, .maxDiff, .ignoreAntialiasing, .ignore]

    /// The ways to tell of a run that compares many pictures.
    static let reportOptions: [Option] = [.report, .junit, .markdown, .github]

    var flag: String { "--" + rawValue }

    var shortFlag: String? { letter.map { "-\($0)" } }

    var letter: Character? {
        switch self {
        case .output: "o"
        case .jobs: "j"
        case .quiet: "q"
        default: nil
        }
    }

    /// Whether it may be given several values, by giving it several times.
    var isRepeatable: Bool {
        switch self {
        case .set, .fonts, .only, .ignore, .allow: true
        default: false
        }
    }
}

extension OptionName {
    static let flags: [OptionName: String] = [
        .allowed: "--allow", .bleed: "--bleed", .compression: "--compression", .extendsBleed: "--extend-bleed",
        .fonts: "--fonts", .data: "--data", .only: "--only", .sides: "--side", .sharesBack: "--shared-back",
        .encoding: "--encoding", .noHeader: "--no-header", .front: "--front", .back: "--back", .paper: "--paper",
        .duplex: "--duplex", .folds: "--fold", .cardSize: "--card-size", .cmykProfile: "--cmyk",
        .putsBacksFirst: "--backs-first", .output: "-o", .prunes: "--prune", .goldens: "--golden",
        .reportFolder: "--report", .junitFile: "--junit", .markdownFile: "--markdown",
        .availableFonts: "`cardpress fonts`", .measure: "`cardpress check --json`",
    ]
}
