import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

/// The library's deck calls, each held against the command.
struct DeckTests {
    private let folder: TemporaryFolder
    private let renderer: Renderer
    private let deck: Deck

    init() throws {
        folder = try TemporaryFolder([
            "deck/t.json": """
            {"data": "d.csv", "name": "{{n}}", "size": "mini", "dpi": 30, "variables": {"ink": "red"},
             "back": {"backgroundColor": "blue"}, "elements": [{"text": "{{n}}", "textColor": "{{ink}}"}]}
            """,
            "deck/d.csv": "n\nA\nB\nC",
        ])
        renderer = try makeRenderer()
        deck = try Deck(paths: [folder["deck"]])
    }

    @Test func aDeckIsWrittenAsTheCommandWritesIt() throws {
        var deck = deck
        deck.options.only = ["2-3"]
        deck.options.sides = [.front]
        deck.options.fields = ["ink": "lime"]
        let written = try renderer.write(
            deck, toFolder: folder["a"], as: .jpeg(), size: .width(40), incrementally: true)
        #expect(written.isComplete)
        #expect(written.files == [folder["a/B.jpg"], folder["a/C.jpg"]])

        try folder.run("cardpress render deck -o b --only 2-3 --side front --set ink=lime --format jpeg --width 40")
        #expect(try folder.read("a/C.jpg") == folder.read("b/C.jpg"))
    }

    @Test func aGalleryIsTheCommands() throws {
        let written = try renderer.writeGallery(of: deck, toFolder: folder["a"])
        #expect(written.files.count == 7)
        #expect(written.files.last == folder["a/index.html"])

        try folder.run("cardpress render '\(folder["deck"])' -o b --gallery")
        #expect(try folder.read("a/index.html") == folder.read("b/index.html"))
    }

    @Test func aDeckIsMeasuredSideBySideWithItsProblems() throws {
        try folder.write("deck/d.csv", "n,ink\nA,red\nB,rde".utf8)
        let measured = try renderer.measure(deck, size: .width(100))
        #expect(measured.sides["A"]?.elements.map(\.text?.lines) == [["A"]])
        #expect(measured.sides["A-back"]?.width == 100)
        #expect(measured.diagnostics.map(\.card) == ["B"])
    }

    @Test func aDeckIsHeldAgainstTheCommandsGoldens() throws {
        try folder.run("cardpress test deck --golden goldens --update")
        #expect(try renderer.test(deck, goldens: folder["goldens"]).isMatch)

        var changed = deck
        changed.options.fields = ["ink": "lime"]
        let failed = try renderer.test(changed, goldens: folder["goldens"]).pictures.filter { !$0.isMatch }
        #expect(failed.map(\.name) == ["A.png", "B.png", "C.png"])
        #expect(failed[0].changes.map(\.kind) == [.style])

        #expect(try renderer.test(changed, goldens: folder["goldens"], updating: true).isMatch)
        #expect(try folder.run("cardpress test deck --golden goldens --set ink=lime").status == 0)
    }

    @Test func twoFoldersAreCompared() throws {
        try folder.run("cardpress render deck -o old && cardpress render deck -o new --only A --set ink=lime")
        let results = try GoldenResults(expectedFolder: folder["old"], actualFolder: folder["new"])
        #expect(results.pictures.filter { !$0.isMatch }.map(\.name) == ["A.png"])
        #expect(results.unused.remaining.count == 4)
    }

    @Test func theFontsAreThoseThatTheCommandLists() throws {
        let bold = try #require(try renderer.availableFonts().first { $0.name == "Cabin-Bold" })
        #expect([bold.family, bold.style, bold.path] == ["Cabin", "Bold", nil])
    }

    @Test func aPDFIsTheCommandsAndComesAsBytes() throws {
        try folder.run("cardpress sheet deck -o a.pdf --paper letter --duplex long --gap 2mm")
        var options = PrintOptions(paper: .letter, duplex: .long)
        options.gap = .millimeters(2)
        #expect(try renderer.pdf(of: deck, options: options).bytes == folder.read("a.pdf"))

        options.gap = 5
        #expect(message { try renderer.pdf(of: deck, options: options) }.contains("the gap cannot be printed"))
    }

    @Test func aPDFNeverLacksACardSilently() throws {
        let deck = Deck([try card(""), try card(#"{"image": "none.png"}"#)])
        #expect(message { try renderer.pdf(of: deck) }.contains("none.png"))
        #expect(message { try renderer.pdf(of: Deck([])) }.contains("there are no cards"))
    }

    @Test(arguments: [(SheetKind.contact, "all.png", 1), (.tabletop(name: "deck"), "tts", 2), (.pdf(), "a/b.pdf", 1)])
    func everyKindOfSheetIsWritten(kind: SheetKind, path: String, fileCount: Int) throws {
        let written = try renderer.write(deck, as: kind, to: folder[path])
        #expect(written.files.count >= fileCount)
        #expect(try folder.run("test -s '\(#require(written.files.last))'").status == 0)
    }

    @Test func noInputIsOverwritten() throws {
        #expect(message { try renderer.write(deck, as: .pdf(), to: folder["deck/d.csv"]) }.contains("would overwrite"))
        #expect(try folder.text("deck/d.csv") == "n\nA\nB\nC")
    }

    @Test func aWrongOptionIsTheDecksOneResult() {
        var deck = deck
        deck.options.shard = (index: 1, count: 0)
        #expect(renderer.render(deck).map { $0.diagnostics.map(\.code) } == [[.invalidOption]])
    }
}
