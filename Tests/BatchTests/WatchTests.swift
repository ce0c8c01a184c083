import CardPressBatch
import CardPressRendering
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats
import Testing

/// A round of `watch` passes over the cards that are as they were. It must still end as a fresh run would.
struct WatchTests {
    private func round(of watcher: DeckWatcher) -> [CardResult<WrittenPicture>] {
        var cards: [CardResult<WrittenPicture>] = []
        try? watcher.draw { if case .card(let card) = $0 { cards.append(card) } }
        return cards
    }

    /// All that a user is shown of a round.
    private func shown(_ cards: [CardResult<WrittenPicture>], in output: String, of folder: TemporaryFolder) throws
        -> [String]
    {
        let items = try folder.pageData(output + "/index.html")["items"]?.items ?? []
        return try zip(cards, items).map { card, item in
            let pictures = try card.sides.map { Digest(try Files.read($0.picture.path)).low }
            let elements = item["pictures"]?.items?.compactMap { $0["elements"]?.text } ?? []
            return
                "\(card.name) \(card.location) \(card.diagnostics) \(pictures) \(elements) \(item["tags"]?.texts ?? [])"
        }
    }

    private func expectAsFresh(_ watcher: DeckWatcher, on input: String, in folder: TemporaryFolder, after edit: String)
        throws
    {
        let watched = round(of: watcher)
        try? folder.remove("fresh")
        let fresh = round(of: try DeckWatcher(folder.deck(input), toFolder: folder["fresh"]))
        try #require(!fresh.isEmpty && watched.count == fresh.count, "after \(edit)")
        #expect(try shown(watched, in: "out", of: folder) == shown(fresh, in: "fresh", of: folder), "after \(edit)")
    }

    @Test(arguments: 0..<UInt64(12))
    func afterEachRandomEditARoundEqualsAFreshRun(seed: UInt64) throws {
        var deck = try EditedDeck(seed: seed)
        let watcher = try DeckWatcher(deck.folder.deck("deck"), toFolder: deck.folder["out"])
        try watcher.draw()
        for _ in 0..<40 {
            let edit = try deck.edit()
            try expectAsFresh(watcher, on: "deck", in: deck.folder, after: edit)
        }
    }

    @Test(arguments: 0..<UInt64(20))
    func afterAnyNamedFileChangesARoundEqualsAFreshRun(seed: UInt64) throws {
        var template = try RandomTemplate(seed: seed)
        let folder = template.folder
        let watcher = try DeckWatcher(folder.deck("t.json"), toFolder: folder["out"])
        try watcher.draw()
        for path in template.listedFiles + [folder["data/rows.csv"]] {
            try template.change(path)
            try expectAsFresh(watcher, on: "t.json", in: folder, after: path)
        }
    }

    /// Laying a card out reads its image. This one is damaged with no change to its stamp, so those that read it fail.
    @Test func onlyTheRowThatChangedIsReadAgain() throws {
        let folder = try TemporaryFolder.deck(rows: "n,t\nA,x\nB,y\nC,x")
        let watcher = try DeckWatcher(folder.deck("deck"), toFolder: folder["out"])
        try watcher.draw()

        let image = folder["deck/p.png"]
        let stamp = FileStamp(image)
        _ = try folder.run("cp -p deck/p.png old; printf junk | dd of=deck/p.png conv=notrunc; touch -r old deck/p.png")
        try #require(FileStamp(image) == stamp)

        try folder.write("deck/d.csv", "n,t\nNew,x\nA,x\nB,z\nC,x".utf8)
        let cards = round(of: watcher)
        #expect(cards.filter(\.hasFailed).map(\.name) == ["New", "B"])
        #expect(cards.map(\.location.line) == [2, 3, 4, 5])
    }
}

/// A folder with a template, a list of cards and a single card, and the edits that a designer makes to them.
private struct EditedDeck {
    private static let words = [
        "fox", "owl", "1,200", "0,5", "1.5", "<q>odd", "far too many words to fit in the box here",
    ]
    private static let arts = ["a.png", "b.png", "c.png"]

    let folder: TemporaryFolder
    private var random: Seeded
    private var rows: [[String]] = []
    private var translations: [String] = []
    private var listed: [String] = []
    private var nextID = 0

    init(seed: UInt64) throws {
        random = Seeded(state: seed)
        folder = try TemporaryFolder()
        for _ in 0..<5 {
            addRow()
            listed.append(card(named: "listed \(nextID)"))
        }
        for name in Self.arts.dropLast() {
            try writeImage("deck/" + name)
        }
        try writeTemplate()
        try writeBack()
        try writeColors()
        try writeRows()
        try writeList()
        try save("deck/single.json", card(named: "single"))
    }

    /// Returns what it did.
    mutating func edit() throws -> String {
        let row = Int.random(in: rows.indices, using: &random)
        let kind = pick([
            "cell", "cell", "art cell", "translation", "new row", "lost row", "swapped rows", "blank line", "template",
            "back", "lookup", "image", "image beside the data", "lost image", "listed card", "single card",
            "lost picture", "other picture",
        ])
        switch kind {
        case "cell": rows[row][2] = pick(Self.words)
        case "art cell": rows[row][3] = pick(Self.arts)
        case "translation": translations[row] = pick(Self.words)
        case "new row": addRow()
        case "lost row" where rows.count > 2: rows.remove(at: row)
        case "swapped rows": rows.swapAt(0, row)
        case "blank line": listed[0] = "\n" + listed[0]
        case "template": try writeTemplate()
        case "back": try writeBack()
        case "lookup": try writeColors()
        case "image": try writeImage("deck/" + pick(Self.arts))
        case "image beside the data": try writeImage("deck/data/" + pick(Self.arts))
        case "lost image": try? folder.remove(pick(["deck/", "deck/data/"]) + pick(Self.arts))
        case "listed card": listed[row % listed.count] = card(named: pick(["", "listed \(row % listed.count)a"]))
        case "single card": try save("deck/single.json", card(named: "single"))
        case "lost picture": try folder.remove("out/" + pick(pictures))
        case "other picture": try writeImage("out/" + pick(pictures))
        default: break
        }
        try writeRows()
        try writeList()
        return kind
    }

    private var pictures: [String] { folder.list("out").filter { $0.hasSuffix(".png") } }

    private mutating func pick<Value>(_ choices: [Value]) -> Value {
        choices[Int.random(in: choices.indices, using: &random)]
    }

    private mutating func addRow() {
        nextID += 1
        let row = [
            "\(nextID)", pick(["row \(nextID)", ""]), pick(Self.words), pick(Self.arts), pick(["warm", "cold"]),
        ]
        rows.insert(row, at: Int.random(in: 0...rows.count, using: &random))
        translations.append(pick(Self.words))
    }

    private mutating func card(named name: String) -> String {
        #"{"name": "\#(name)", "size": [40, 30], "elements": [{"image": "\#(pick(Self.arts))"}, {"text": "\#(pick(Self.words))"}]}"#
    }

    private mutating func writeTemplate() throws {
        let extra = pick(["", "{{@index}}", "{{@total}}", "{{word | plus: 1 | default: 0}}", "{{said}}"])
        let overflow = pick([#""minFontSize": 1"#, #""overflow": "continue", "fontSize": 9"#])
        let template = """
            {"data": "data/rows.csv", "join": {"data": "data/said.csv", "on": "id"}, "name": "{{name}}", "size": [60, 40],
             "lookups": {"colour": "data/colours.csv"}, "tags": "{{kind}}", "back": "back.json",
             "elements": [{"image": ["{{art}}", "a.png"]}, {"text": "\(extra)", "textColor": "{{kind | colour}}"},
                          {"text": "{{{word}}}", \(overflow)}]}
            """
        try save("deck/t.json", template)
    }

    private mutating func writeBack() throws {
        try save(
            "deck/back.json", #"{"elements": [{"text": "\#(pick(["back", "{{@index}}", "{{@total}}", "{{said}}"]))"}]}"#
        )
    }

    private mutating func writeColors() throws {
        try save(
            "deck/data/colours.csv", "kind,colour\nwarm,\(pick(["red", "orange"]))\ncold,\(pick(["blue", "teal"]))\n")
    }

    private func writeRows() throws {
        let lines = rows.map { $0.map { "\"\($0)\"" }.joined(separator: ",") }
        try save("deck/data/rows.csv", (["id,name,word,art,kind"] + lines).joined(separator: "\n"))
        let said = translations.enumerated().map { "\($0 + 1),\"\($1)\"" }
        try save("deck/data/said.csv", (["id,said"] + said).joined(separator: "\n"))
    }

    private func writeList() throws {
        try save("deck/list.json", "[" + listed.joined(separator: ",\n") + "]")
    }

    private mutating func writeImage(_ name: String) throws {
        let color = RGBA.random(in: 0...255, using: &random) | .black
        try OutputFile(folder[name], holding: [Bitmap(3, 2) { _, _ in color }.png()], makingFolder: true).commit()
    }

    /// By renaming, as editors do, which changes the folder's stamp too.
    private func save(_ name: String, _ text: String) throws {
        guard (try? folder.text(name)) != text else { return }
        try OutputFile(folder[name], holding: [Array(text.utf8)], makingFolder: true).commit()
    }
}
