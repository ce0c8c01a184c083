/// A subcommand.
struct Command: Sendable {
    let name: String
    let operands: String
    let summary: String
    let options: [Option]
    let examples: [String]
    let run: @Sendable (Arguments, Console) throws -> Status

    static let all: [Command] = [
        Command(
            name: "render", operands: "INPUT... [-o OUT]", summary: "turn cards and decks into images",
            options: [.output, .format, .quality, .compression, .incremental, .shard, .guides, .gallery]
                + Option.reading,
            examples: [
                "render card.json -o card.png", "render template.json --data cards.csv -o out",
                "render words.csv -o out --gallery",
            ], run: render),
        Command(
            name: "check", operands: "INPUT... [--json]", summary: "find problems and show the layout, writing nothing",
            options: Option.reading,
            examples: ["check deck --strict", "check card.json --json"], run: check),
        Command(
            name: "test", operands: "INPUT... --golden DIR", summary: "render and compare with golden images",
            options: [.golden, .update, .report, .junit] + Option.tolerances + Option.reading,
            examples: ["test deck --golden goldens --update", "test deck --golden goldens --report report"], run: test),
        Command(
            name: "diff", operands: "A.png B.png [-o DIFF.png]", summary: "compare two images",
            options: [.output] + Option.tolerances + [.quiet, .json],
            examples: ["diff old.png new.png -o diff.png --threshold 2"], run: diff),
        Command(
            name: "sheet", operands: "INPUT... -o OUT",
            summary: "make a print PDF, a Tabletop Simulator deck or a contact sheet",
            options: [.output, .paper, .duplex, .margin, .gap, .backOffset, .cardSize, .tts, .baseURL, .compression]
                + Option.reading,
            examples: [
                "sheet deck -o deck.pdf --paper letter --duplex long", "sheet deck --tts -o tts",
                "sheet deck -o overview.png",
            ], run: sheet),
        Command(
            name: "watch", operands: "INPUT... -o DIR", summary: "render again on every save, with a live gallery",
            options: [.output, .guides] + Option.reading, examples: ["watch deck -o out"], run: watch),
        Command(
            name: "init", operands: "collage|game|flashcards DIR", summary: "write a starter project", options: [],
            examples: ["init game my-deck"], run: initialise),
        Command(
            name: "fonts", operands: "[--json]", summary: "list the fonts, and where each comes from",
            options: [.fonts, .noSystemFonts, .json],
            examples: ["fonts --no-system-fonts"], run: listFonts),
    ]
}
