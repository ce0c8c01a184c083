import CardPress

/// `cardpress sheet` lays a whole deck out for a printer, for Tabletop Simulator or for a look at it all.
enum SheetCommand: Command {
    static let synopsis = "INPUT... -o OUT"
    static let summary = "make a print PDF, a Tabletop Simulator deck or a contact sheet"
    static let examples = [
        "sheet deck -o deck.pdf --paper letter --duplex long",
        "sheet deck --tts -o tts",
        "sheet deck -o overview.png",
    ]

    static func run(_ arguments: Arguments, console: Console) throws -> ExitStatus {
        let deck = try arguments.deck()
        let output = try arguments.required(\.output)
        let kind = try kind(in: arguments, output: output, deckName: deck.name)

        var cards = CardTally(console)
        var placedCount = 0
        var leavesBacksOut = false
        var inkiest: (title: String, coverage: Int)?
        let files = try arguments.renderer().run(deck, .sheet(kind, to: output)) { event in
            try cards.tell(of: event)
            guard case .card(let card) = event else { return }
            if !card.hasFailed, card.copies > 0, !card.pictures.isEmpty {
                placedCount += 1
                if let ink = card.inkCoverage, ink > inkiest?.coverage ?? -1 { inkiest = (card.title, ink) }
                if card.hasBack, card.pictures[.back] == nil, !arguments.has(\.deck.sides) { leavesBacksOut = true }
            }
            try console.json?.add(card: JSON(card: card))
        }

        if let inkiest { console.inform("The highest ink coverage is \(inkiest.coverage)%, on \(inkiest.title)") }
        let backs = leavesBacksOut ? ", without the backs (add --duplex long or --fold)" : ""
        console.inform(
            "Wrote \(files.last ?? output) from \(Toolkit.counted(placedCount, "card"))\(backs)\(cards.troubles)")
        try console.json?.finish([
            "ok": JSON(cards.isOK), "failed": JSON(cards.failed), "files": JSON(files),
            "diagnostics": JSON(cards.runDiagnostics),
        ])
        return ExitStatus(isOK: cards.isOK)
    }

    private static func kind(in arguments: Arguments, output: String, deckName: String) throws -> SheetKind {
        let outputKind = try OutputKind(of: output)
        let isPDF = outputKind == .pdf || outputKind == .standardOutput
        if !isPDF { try arguments.forbid(pdfSettings, because: "is for PDF sheets") }
        try arguments.forbidWithStandardOutput([\.printsJSON])

        if arguments.settings.isTabletop {
            guard outputKind == .folder else { throw refusal("--tts writes several files", hint: "give -o a folder") }
            try arguments.forbid([\.deck.sides], because: "cannot go with --tts, which takes both")
            return .tabletop(name: deckName, baseURL: arguments.settings.baseURL)
        }

        guard outputKind != .folder else {
            throw refusal(
                "cannot tell what kind of sheet \(output) is",
                hint: "end it in .pdf to print or .png for an overview, or add --tts")
        }
        try arguments.forbid([\.baseURL], because: "is for --tts")
        return isPDF ? .pdf(try printOptions(in: arguments)) : .contact
    }

    /// All that the flags of sheets set, but for the output and those for Tabletop Simulator.
    private static var pdfSettings: [PartialKeyPath<Settings>] {
        let others: [PartialKeyPath<Settings>] = [\.output, \.isTabletop, \.baseURL]
        return Flag.forSheets.map { $0.setting }.filter { !others.contains($0) }
    }

    private static func printOptions(in arguments: Arguments) throws -> PrintOptions {
        var printing = arguments.settings.printing
        printing.quality = arguments.settings.quality
        // `--side both` asks for the backs even on paper that is printed on one side.
        printing.mixesBacksIn = arguments.has(\.deck.sides)

        if printing.paper == .card {
            try arguments.forbid([\.printing.margin, \.printing.gap], because: "cannot go with --paper card")
        }
        if printing.quality != nil || printing.cmykProfile != nil {
            try arguments.forbid([\.drawing.compression], because: "cannot go with --quality or --cmyk")
        }
        if printing.duplex == nil { try arguments.forbid([\.printing.backOffset], because: "needs --duplex") }
        if printing.folds, arguments.settings.deck.sides.count == 1 {
            try arguments.forbid([\.deck.sides], because: "cannot go with --fold, which takes both")
        }
        return printing
    }
}
