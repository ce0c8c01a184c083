import CardPressBatch
import CardPressRendering
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport

let blankCard = #"{"size": [8, 8], "backgroundColor": "red"}"#

extension TemporaryFolder {
    /// A folder `deck` with a template, its data, its back and an image. The rows give a name `n` and a tag `t`.
    static func deck(rows: String = "n,t\nA,x\nB,y\nC,x\nD,y\nE,x") throws -> TemporaryFolder {
        let template = """
            {"data": "d.csv", "name": "{{n}}", "tags": "{{t}}", "size": [90, 70], "back": "back.json",
             "elements": [{"image": "p.png"}, {"text": "{{n}} {{t}}"}]}
            """
        let back = #"{"elements": [{"text": "{{t}}"}]}"#
        let folder = try TemporaryFolder(["deck/t.json": template, "deck/d.csv": rows, "deck/back.json": back])
        try folder.write("deck/p.png", Bitmap.noise.png())
        return folder
    }

    func deck(_ input: String, selection: Deck.Options = Deck.Options()) throws -> Deck {
        var deck = try Deck(paths: [self[input]])
        deck.options = selection
        return deck
    }

    /// For files with those names in that folder.
    func plan(
        _ input: String, writing files: Output.Names = .pictures(suffix: "png"), in folder: String = "out",
        selection: Deck.Options = Deck.Options()
    ) throws -> Plan {
        let output = Output("the pictures", files, in: self[folder], option: .output)
        return try Plan(
            deck(input, selection: selection), engine: RenderEngine(), options: RenderOptions(), writing: [output])
    }

    /// Renders into a folder, with a new engine as a new process would have.
    @discardableResult
    func export(
        _ input: String,
        to output: String = "out",
        selection: Deck.Options = Deck.Options(),
        options: RenderOptions = RenderOptions(),
        isIncremental: Bool = false,
        log: FileLog? = nil,
        eachCard: (CardResult<WrittenPicture>) throws -> Void = { _ in }
    ) throws -> [CardResult<WrittenPicture>] {
        let job = DeckJob.write(to: .folder(self[output]), options: WriteOptions(isIncremental: isIncremental))
        var cards: [CardResult<WrittenPicture>] = []
        _ = try job.run(deck(input, selection: selection), engine: makeEngine(log: log), options: options) { event in
            guard case .card(let card) = event else { return }
            cards.append(card)
            try eachCard(card)
        }
        return cards
    }

    /// The bytes of each file in a folder.
    func contents(of folder: String) throws -> [String: [UInt8]] {
        Dictionary(uniqueKeysWithValues: try list(folder).map { ($0, try read(folder + "/" + $0)) })
    }
}

extension [CardResult<WrittenPicture>] {
    /// The names of the files that were written.
    var written: [String] {
        flatMap(\.sides).map(\.picture).filter { !$0.isUnchanged }.map { FilePath.name(of: $0.path) }
    }
}
