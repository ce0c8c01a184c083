import CardPressBatch
import CardPressDrawing
import CardPressFormats
import CardPressModel
import CardPressPrinting
import CardPressRendering
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// `cardpress sheet` lays a whole deck out for a printer, for Tabletop Simulator or for a look at it all.
struct SheetCommand: Command {
    static let usage = Usage(
        synopsis: "INPUT... -o OUT",
        summary: "make a print PDF, a Tabletop Simulator deck or a contact sheet",
        options: [.output] + pdfOptions + [.tts, .baseURL, .compression] + Option.cardOptions,
        examples: [
            "sheet deck -o deck.pdf --paper letter --duplex long",
            "sheet deck --tts -o tts",
            "sheet deck -o overview.png",
        ])

    private static let pdfOptions: [Option] = [
        .paper, .duplex, .fold, .cutLines, .margin, .gap, .backOffset, .cardSize, .quality, .cmyk, .backsFirst,
    ]

    private let console: Console
    private var request: DeckRequest
    private let output: String
    private let kind: SheetKind
    /// Whether the sheet takes fronts alone, though `--side` did not ask for that.
    private let leavesBacksOut: Bool

    init(_ arguments: Arguments, console: Console) throws {
        self.console = console
        request = try DeckRequest(arguments)
        output = try arguments.required(.output)
        kind = try Self.kind(in: arguments, output: output, inputs: request.inputs)

        let wanted = request.deckOptions.sides
        if case .pdf(let options) = kind, options.pairsSides, wanted.count == 1 {
            try arguments.forbid(
                .side, because: "cannot go with \(options.folds ? "--fold" : "--duplex"), which takes both")
        }
        // `--side both` asks for the backs even on paper that is printed on one side.
        if !arguments.has(.side) { request.deckOptions.sides = kind.sides(among: wanted) }
        leavesBacksOut = !arguments.has(.side) && !request.deckOptions.sides.contains(.back)
    }

    func run() throws -> ExitStatus {
        let plan = try request.safePlan(writing: [kind.output(at: output)])
        var options = request.options
        var sheet = try kind.start(at: output, plan: plan, engine: request.makeEngine(), options: &options)

        var cards = CardTally(plan, console: console)
        var placedCount = 0
        var hasBacks = false
        let files = try Stop.onError {
            try sheet.make(from: plan, options: options) { card in
                try Interrupt.check()
                cards.add(card)
                if !card.hasFailed, card.copies > 0, card.hasBack || plan.selection.sides.contains(.front) {
                    placedCount += 1
                    hasBacks = hasBacks || card.hasBack
                }
                try console.json?.add(card: JSON(card: card))
            }
        }

        let backs = leavesBacksOut && hasBacks ? ", without the backs (add --duplex long or --fold)" : ""
        console.inform("Wrote \(files.last ?? output) from \(placedCount.counted("card"))\(backs)\(cards.troubles)")
        try console.json?.finish([
            "ok": JSON(cards.isOK), "failed": JSON(cards.failed), "files": files.json,
            "diagnostics": JSON(diagnostics: cards.runWarnings),
        ])
        return ExitStatus(isOK: cards.isOK)
    }

    private static func kind(in arguments: Arguments, output: String, inputs: [String]) throws -> SheetKind {
        let outputKind = try OutputKind(of: output)
        let isPDF = outputKind == .pdf || outputKind == .standardOutput
        if !isPDF { try arguments.forbid(pdfOptions, because: "is for PDF sheets") }
        try arguments.forbid(.json, ifStandardOutput: output)

        if arguments.has(.tts) {
            guard outputKind == .folder else {
                throw Failure(.invalidOption, "--tts writes several files", hint: "give -o a folder")
            }
            try arguments.forbid(.side, because: "cannot go with --tts, which takes both")
            return .tabletop(name: deckName(of: inputs), baseURL: arguments[.baseURL])
        }

        guard outputKind != .folder else {
            throw Failure(
                .invalidOption, "cannot tell what kind of sheet \(output) is",
                hint: "end it in .pdf to print or .png for an overview, or add --tts")
        }
        try arguments.forbid(.baseURL, because: "is for --tts")
        return isPDF ? .pdf(try PrintOptions(arguments)) : .contact
    }

    /// The name of the first input. Its path is resolved, so that `.` gives the name of the folder.
    private static func deckName(of inputs: [String]) -> String {
        guard let input = inputs.first, input != FilePath.standardStream else { return "deck" }
        return FilePath.stem(of: FilePath.resolved(DataFileName(input).path))
    }
}
