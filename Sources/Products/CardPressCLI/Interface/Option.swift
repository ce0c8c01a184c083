/// A flag. This table and `Command` give the parser, the help, the man page and the completions.
enum Option: String, CaseIterable {
    case output, data, fonts, language, bleed, side, scale, width, only, jobs, strict, root, quiet, json
    case noSystemFonts = "no-system-fonts"
    case encoding, separator, front, back
    case noHeader = "no-header"
    case format, quality, compression, incremental, shard, guides, gallery
    case golden, update, report, junit, threshold, ignore
    case maxDiff = "max-diff"
    case ignoreAntialiasing = "ignore-antialiasing"
    case paper, margin, gap, duplex, tts
    case backOffset = "back-offset"
    case cardSize = "card-size"
    case baseURL = "base-url"

    static let reading: [Option] = [
        .data, .only, .side, .scale, .width, .bleed, .fonts, .noSystemFonts, .language, .encoding, .separator,
        .noHeader, .front, .back,
        .root, .strict, .jobs, .quiet, .json,
    ]
    static let tolerances: [Option] = [.threshold, .maxDiff, .ignoreAntialiasing, .ignore]

    var flag: String { "--" + rawValue }
    var letter: Character? { [.output: "o", .jobs: "j", .quiet: "q"][self] }
    var repeats: Bool { self == .fonts || self == .only || self == .ignore }
    /// The values that it allows, if they are few.
    var choices: [String] {
        about.value?.contains("|") == true ? about.value?.split(separator: "|").map(String.init) ?? [] : []
    }

    /// `value` is nil for a switch.
    var about: (value: String?, help: String) {
        switch self {
        case .output: ("OUT", "where to write; - is standard output")
        case .data: ("FILE", "draw each template once per record of this CSV, TSV, xlsx or JSON file")
        case .only: ("PATTERN", "only these cards: a name with * and ?, a range such as 3-7, or tag:NAME (repeatable)")
        case .side: ("front|back|both", "which sides to take")
        case .scale: ("X", "draw at this multiple of the size")
        case .width: ("PX", "draw at the scale that gives this width")
        case .bleed: ("LENGTH", "use this bleed on every card, such as 3mm")
        case .fonts: ("DIR", "search this folder or file for fonts (repeatable)")
        case .noSystemFonts: (nil, "use only your fonts and the bundled ones")
        case .language: ("TAG", "the language of cards that name none, such as ja")
        case .encoding: ("NAME", "the encoding of the data, such as shift_jis")
        case .separator: ("CHAR", "what separates cells: one character, or tab")
        case .noHeader: (nil, "the first row is data; fields are 1, 2 and so on")
        case .front: ("FIELD", "the column or template for the front of flashcards")
        case .back: ("FIELD", "the column or template for the back of flashcards")
        case .root: ("DIR", "cards may read no file outside this folder")
        case .strict: (nil, "a warning fails its card")
        case .jobs: ("N", "use this many threads (default: all cores)")
        case .quiet: (nil, "print only problems")
        case .json: (nil, "print the result as one JSON object")
        case .format: ("png|jpeg", "the kind of file (default: png, or as OUT ends)")
        case .quality: ("N", "JPEG quality from 1 to 100 (default: 90)")
        case .compression: ("fast|small", "small takes much longer (default: fast)")
        case .incremental: (nil, "draw only what changed since the last incremental run")
        case .shard: ("K/N", "draw part K of N of the deck")
        case .guides: (nil, "draw the trim, the safe zone and the boxes of elements")
        case .gallery: (nil, "also write index.html")
        case .golden: ("DIR", "the folder of golden images")
        case .update: (nil, "write the goldens that are missing or differ")
        case .report: ("DIR", "write a page with expected, actual and difference")
        case .junit: ("FILE", "write the results as JUnit XML")
        case .threshold: ("N", "a channel may be off by this much, 0 to 255")
        case .maxDiff: ("N", "this many pixels, or N% of them, may differ")
        case .ignoreAntialiasing: (nil, "pass over differently shaded edges")
        case .ignore: ("X,Y,W,H", "do not compare this rectangle (repeatable)")
        case .paper: ("SIZE", "a4 (default), a3, a5, letter, legal, a size such as 210x297mm, or card for one a page")
        case .margin: ("LENGTH", "the least space around the cards (default: 0.25in)")
        case .gap: ("LENGTH", "the space between cards (default: 0)")
        case .duplex: ("long|short", "put backs behind their fronts, for paper turned on this edge")
        case .backOffset: ("X,Y", "shift the backs right and down, such as 1mm,-0.5mm")
        case .cardSize: ("SIZE", "fit each card into a preset, or a size such as 63x88mm")
        case .tts: (nil, "write a Tabletop Simulator deck into the folder OUT")
        case .baseURL: ("URL", "where the Tabletop Simulator sheets will be hosted")
        }
    }
}
