import CardPress

/// Where the values of a command line go. Most go straight into the library's options, whose defaults are the flags'.
struct Settings {
    var drawing = Renderer.Options()
    var deck = Deck.Options()
    var writing = WriteOptions()
    var printing = PrintOptions()
    var testing = GoldenOptions()

    var output: String?
    var data: String?
    var goldenFolder: String?
    var format: ImageFormat?
    var quality: Int?
    var prunes = false
    var isTabletop = false
    var baseURL: String?
    var isGitDriver = false
    var annotates = false
    var isQuiet = false
    var printsJSON = false
}

/// Every flag, declared once. The parser, the help, the man page and the completions are made from this table, in its
/// order. A line of help has no single quote, since the completions put it between those.
extension Flag {
    /// The commands that take all the flags for reading cards.
    static let cardReaders: [Subcommand] = [.render, .check, .test, .sheet, .watch]
    private static let comparers: [Subcommand] = [.test, .diff]

    static let all: [Flag] = forSheets + forPictures + forGoldens + forCards

    static let forSheets: [Flag] = [
        Flag(
            "output", \.output, .text("OUT"), for: [.render, .diff, .sheet, .watch], letter: "o", spells: .output,
            "where to write; - is standard output"),
        Flag("format", \.format, .choice, for: [.render], "the kind of file (default: png, or as OUT ends)"),
        Flag(
            "paper", \.printing.paper, .paper, for: [.sheet], spells: .paper,
            "a4 (default), a3, a5, letter, legal, tabloid, a size such as 210x297mm, or card for one a page"),
        Flag(
            "duplex", \.printing.duplex, .choice, for: [.sheet], spells: .duplex,
            "put backs behind their fronts, for paper turned on this edge"),
        Flag(
            "fold", \.printing.folds, .on, for: [.sheet], spells: .folds,
            "set each back beside its front, across a fold"),
        Flag(
            "cut-lines", \.printing.drawsCutLines, .on, for: [.sheet], "draw a hairline along the outline of each card"),
        Flag(
            "margin", \.printing.margin, .length("with a unit, such as 5mm"), for: [.sheet],
            "the least space around the cards (default: 0.25in)"),
        Flag(
            "gap", \.printing.gap, .length("with a unit, such as 2mm"), for: [.sheet],
            "the space between cards (default: 0)"),
        Flag(
            "back-offset", \.printing.backOffset, .offset, for: [.sheet],
            "shift the backs right and down, such as 1mm,-0.5mm"),
        Flag(
            "card-size", \.printing.cardSize, .cardSize, for: [.sheet], spells: .cardSize,
            "fit each card into a preset, or a size such as 63x88mm"),
        Flag(
            "quality", \.quality, .number(PictureFormat.qualities), for: [.render, .sheet],
            "from 1 to 100 (default: 90 for JPEG, lossless for WebP and for what a PDF paints)"),
        Flag(
            "flatten", \.printing.flattens, .on, for: [.sheet],
            "make each card one picture under its text, with no transparency"),
        Flag(
            "cmyk", \.printing.cmykProfile, .text("PROFILE"), for: [.sheet], spells: .cmykProfile,
            "with --paper card, write PDF/X-1a in the colours of this ICC profile"),
        Flag(
            "max-ink", \.printing.maxInk, .number(PrintOptions.inkLimits), for: [.sheet], spells: .maxInk,
            "with --cmyk, fail a card that has more than N% of ink anywhere"),
        Flag(
            "backs-first", \.printing.putsBacksFirst, .on, for: [.sheet], spells: .putsBacksFirst,
            "put each back before its front"),
        Flag("tts", \.isTabletop, .on, for: [.sheet], "write a Tabletop Simulator deck into the folder OUT"),
        Flag("base-url", \.baseURL, .text("URL"), for: [.sheet], "where the Tabletop Simulator sheets will be hosted"),
    ]

    private static let forPictures: [Flag] = [
        Flag(
            "compression", \.drawing.compression, .choice, for: [.render, .sheet], spells: .compression,
            "balanced and small take longer, for smaller PNG and WebP files (default: fast)"),
        Flag(
            "incremental", \.writing.isIncremental, .on, for: [.render],
            "draw only what changed since the last incremental run"),
        shard(for: .render),
        Flag(
            "guides", \.drawing.showsGuides, .on, for: [.render, .watch],
            "draw the trim, the safe zone and the boxes of elements"),
        Flag("gallery", \.writing.writesGallery, .on, for: [.render], "also write index.html"),
        Flag(
            "shared-back", \.deck.sharesBack, .on, for: [.render], spells: .sharesBack,
            "write the back that all cards share once, as back.png"),
        Flag(
            "print", \.drawing.checksPrint, .on, for: [.check],
            "warn also of small text, text near the trim, coarse pictures and art short of the bleed"),
    ]

    private static let forGoldens: [Flag] = [
        Flag("golden", \.goldenFolder, .text("DIR"), for: [.test], spells: .goldens, "the folder of golden images"),
        Flag(
            "update", \.testing.updates, .on, for: comparers, spells: .updates,
            "write the goldens that are missing or differ"),
        Flag(
            "prune", \.prunes, .on, for: [.render] + comparers, spells: .prunes,
            "delete older pictures that are unused; for goldens, it needs --update"),
        Flag("fail-unused", \.testing.failsUnused, .on, for: [.test], "a golden that no card has is a failure"),
        shard(for: .test),
        Flag(
            "report", \.testing.reportFolder, .text("DIR"), for: comparers, spells: .reportFolder,
            "write a page with expected, actual and difference"),
        Flag(
            "junit", \.testing.junitFile, .text("FILE"), for: comparers, spells: .junitFile,
            "write the results as JUnit XML"),
        Flag(
            "markdown", \.testing.markdownFile, .text("FILE"), for: comparers, spells: .markdownFile,
            "write a summary for a pull request or the page of a job"),
        Flag(
            "github", \.annotates, .on, for: comparers,
            "print an annotation for GitHub Actions at the file and row of each failure and warning"),
        Flag("git", \.isGitDriver, .on, for: [.diff], "take the arguments that git gives an external diff driver"),
        Flag(
            "threshold", \.testing.tolerance.threshold, .number(0...255), for: comparers,
            "a channel may be off by this much, 0 to 255"),
        Flag(
            "max-diff", \.testing.tolerance.limit, .differenceLimit, for: comparers,
            "this many pixels, or N% of them, may differ"),
        Flag(
            "ignore-antialiasing", \.testing.tolerance.ignoresAntialiasing, .on, for: comparers,
            "pass over differently shaded edges"),
        Flag(
            "ignore", \.testing.tolerance.ignoredAreas, .each(.area), for: comparers,
            "do not compare this rectangle (repeatable)"),
    ]

    /// The man page gives these a section of their own.
    static let forCards: [Flag] = [
        Flag(
            "data", \.data, .text("FILE"), spells: .data,
            "draw each template once per record of this table, workbook, JSON or YAML file"),
        Flag("set", \.deck, .field, "give every card this field, over its data and its variables; repeatable"),
        Flag(
            "only", \.deck.only, .each(.text("PATTERN")), spells: .only,
            "only these cards: a name with * and ?, a range such as 3-7, or tag:NAME (repeatable)"),
        Flag("side", \.deck.sides, .sides, spells: .sides, "which sides to take"),
        Flag("scale", \.drawing.size, .scale, "draw at this multiple of the size"),
        Flag("width", \.drawing.size, .width, "draw at the scale that gives this width"),
        Flag("rotate", \.drawing.rotation, .rotation, "turn fronts clockwise, and backs the other way"),
        Flag(
            "bleed", \.drawing.bleed, .length("such as 3mm"), spells: .bleed,
            "use this bleed on every card, such as 3mm"),
        Flag(
            "extend-bleed", \.drawing.extendsBleed, .on, spells: .extendsBleed,
            "for finished art: lay out with no bleed, and fill it by mirroring the edges"),
        Flag(
            "fonts", \.drawing.fonts, .each(.text("DIR")), for: cardReaders + [.fonts], spells: .fonts,
            "search this folder or file for fonts (repeatable)"),
        Flag(
            "no-system-fonts", \.drawing.usesSystemFonts, .off, for: cardReaders + [.fonts],
            "use only your fonts and the bundled ones"),
        Flag("language", \.drawing.language, .text("TAG"), "the language of cards that name none, such as ja"),
        Flag(
            "encoding", \.deck.encoding, .text("NAME", hint: "name one such as windows-1252, shift_jis or utf-16"),
            spells: .encoding, "the encoding of the data, such as shift_jis"),
        Flag(
            "separator", \.deck.separator, .text("CHAR", hint: "give one character such as ';', or tab"),
            "what separates cells: one character, or tab"),
        Flag(
            "no-header", \.deck.hasHeader, .off, spells: .noHeader, "the first row is data; fields are 1, 2 and so on"),
        Flag(
            "front", \.deck.front, .text("FIELD"), spells: .front, "the column or template for the front of flashcards"),
        Flag("back", \.deck.back, .text("FIELD"), spells: .back, "the column or template for the back of flashcards"),
        Flag("root", \.drawing.root, .folder, "cards may read no file outside this folder"),
        Flag(
            "placeholders", \.drawing.drawsPlaceholders, .on,
            "draw a missing image as a box with its name, and only warn of it"),
        Flag("strict", \.drawing.isStrict, .on, "a warning fails its card"),
        Flag(
            "allow", \.drawing.allowed, .allowableCode, spells: .allowed,
            "draw a card in spite of an error with this code, such as text-cut (repeatable)"),
        Flag(
            "jobs", \.drawing.jobs, .number(Renderer.Options.jobCounts), for: cardReaders + [.diff], letter: "j",
            "use this many threads (default: all cores)"),
        Flag("quiet", \.isQuiet, .on, for: cardReaders + [.diff], letter: "q", "print only problems"),
        Flag("json", \.printsJSON, .on, for: cardReaders + [.diff, .fonts], "print the result as one JSON object"),
    ]

    /// The helps of its two commands list it at different places.
    private static func shard(for subcommand: Subcommand) -> Flag {
        Flag("shard", \.deck.shard, .shard, for: [subcommand], "take part K of N of the deck")
    }
}

/// An option, by its place among the settings.
typealias Setting<Value> = WritableKeyPath<Settings, Value> & Sendable

struct Flag: Sendable {
    /// Without the dashes.
    let name: String
    let letter: Character?
    let form: ValueForm
    let isRepeatable: Bool
    let help: String
    /// Rules know a flag by this, and two flags that share one cannot go together.
    let setting: PartialKeyPath<Settings> & Sendable
    let commands: [Subcommand]
    /// What the library's messages call it.
    private let option: OptionName?
    /// What would be right in place of a wrong text.
    let hint: @Sendable (String) -> String
    /// It returns false for a wrong text.
    let store: @Sendable (String, inout Settings) -> Bool

    init<Value>(
        _ name: String, _ setting: Setting<Value>, _ value: FlagValue<Value>, for commands: [Subcommand] = cardReaders,
        letter: Character? = nil, spells option: OptionName? = nil, _ help: String
    ) {
        self.name = name
        self.letter = letter
        self.help = help
        self.setting = setting
        self.commands = commands
        self.option = option
        form = value.form
        isRepeatable = value.merge != nil
        hint = value.hint
        store = { text, settings in
            guard let parsed = value.parse(text) else { return false }
            settings[keyPath: setting] = value.merge?(settings[keyPath: setting], parsed) ?? parsed
            return true
        }
    }

    /// For a setting that is nil unless the flag is given.
    init<Value>(
        _ name: String, _ setting: Setting<Value?>, _ value: FlagValue<Value>, for commands: [Subcommand] = cardReaders,
        letter: Character? = nil, spells option: OptionName? = nil, _ help: String
    ) {
        self.init(name, setting, value.map(Optional.some), for: commands, letter: letter, spells: option, help)
    }

    /// For `Renderer.Options.optionNames`.
    static var optionNames: [OptionName: String] {
        var names: [OptionName: String] = [.availableFonts: "`cardpress fonts`", .measure: "`cardpress check --json`"]
        for flag in all {
            if let option = flag.option { names[option] = flag.short ?? flag.long }
        }
        return names
    }

    var long: String { "--" + name }
    var short: String? { letter.map { "-\($0)" } }

    /// As in `-o, --output OUT`.
    var synopsis: String {
        let names = [short, long].compactMap(\.self).joined(separator: ", ")
        return form.placeholder.map { "\(names) \($0)" } ?? names
    }
}
