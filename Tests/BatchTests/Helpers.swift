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

    func plan(
        _ input: String, to destination: Destination, selection: Deck.Options = Deck.Options(),
        isIncremental: Bool = false
    ) throws -> Plan {
        let outputs = Exporter.outputs(at: destination, isIncremental: false)
        return Plan(
            try OpenDeck(paths: [self[input]]), selection: selection, outputs: outputs, isIncremental: isIncremental,
            jobs: 2)
    }

    /// Renders into a folder, with a new engine as a new process would have.
    @discardableResult
    func export(
        _ input: String,
        to output: String = "out",
        selection: Deck.Options = Deck.Options(),
        options: RenderOptions = RenderOptions(),
        isIncremental: Bool = false,
        log: FileLog? = nil
    ) throws -> [Exporter.Outcome] {
        let destination = Destination.folder(self[output], suffix: "png")
        let exporter = try Exporter(
            plan(input, to: destination, selection: selection, isIncremental: isIncremental),
            to: destination,
            engine: makeEngine(log: log),
            options: options,
            isIncremental: isIncremental)
        return Array(exporter.run())
    }

    /// The bytes of each file in a folder.
    func contents(of folder: String) throws -> [String: [UInt8]] {
        Dictionary(uniqueKeysWithValues: try list(folder).map { ($0, try read(folder + "/" + $0)) })
    }
}

extension [Exporter.Outcome] {
    /// The names of the files that were written.
    var written: [String] {
        flatMap(\.pictures).filter { !$0.isUnchanged }.map { FilePath.name(of: $0.path) }
    }
}
