import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

/// That each flag of `sheet` reaches the files.
struct SheetTests {
    /// A template `t.json`. Card n has a front of red 15n and a back of blue 15n.
    private func deck(of count: Int, size: String = #""poker""#) throws -> TemporaryFolder {
        try TemporaryFolder([
            "t.json": """
            {"data": "d.csv", "size": \(size), "dpi": 40, "elements": [], "backgroundColor": "rgb({{c}}, 0, 0)",
             "back": {"elements": [], "backgroundColor": "rgb(0, 0, {{c}})"}}
            """,
            "d.csv": "c\n" + (1...count).map { "\(15 * $0)\n" }.joined(),
        ])
    }

    /// The pages of the PDF, at 100 pixels to the inch.
    private func pages(of folder: TemporaryFolder, _ flags: String) throws -> [Bitmap] {
        let run = try folder.run(
            "mkdir p; cardpress sheet t.json -o d.pdf \(flags) && qpdf --check d.pdf && pdftoppm -r 100 -png d.pdf p/p")
        try #require(run.status == 0, "\(run.errors)")
        return try folder.list("p").map { try folder.bitmap("p/" + $0) }
    }

    /// The x, y, width and height of what has that colour.
    private func box(of color: RGBA, on page: Bitmap) throws -> SIMD4<Int> {
        let box = page.box { $0 == color }
        try #require(box.count == 4)
        return SIMD4(box)
    }

    @Test(arguments: [
        ("", "595.276 x 841.89"),
        ("--paper a3", "841.89 x 1190.55"),
        ("--paper A4", "595.276 x 841.89"),
        ("--paper a5", "419.528 x 595.276"),
        ("--paper letter", "612 x 792"),
        ("--paper legal", "612 x 1008"),
        ("--paper 3x4in", "216 x 288"),
        ("--paper card", "180 x 252"),
    ])
    func thePaperIsTheSizeOfThePages(flags: String, points: String) throws {
        let info = try deck(of: 1).run("cardpress sheet t.json -o d.pdf \(flags); pdfinfo d.pdf").output
        // A page is turned if more cards fit that way.
        let size = try #require(info.firstMatch(of: /Page size: +(\S+) x (\S+)/))
        #expect(Set([size.1, size.2]) == Set(points.split(separator: " x ")))
    }

    @Test(arguments: [
        ("--paper letter", 1),
        ("--paper letter --side both", 2),
        ("--paper letter --duplex long", 2),
        ("--paper letter --duplex long --side back", 1),
        ("--paper tabloid --side both", 1),
        ("--paper letter --margin 1in", 3),
        ("--paper letter --gap 1in", 2),
        ("--paper card", 18),
    ])
    func nineCardsTakeAsManyPagesAsTheFlagsAsk(flags: String, pages: Int) throws {
        let run = try deck(of: 9).run("cardpress sheet t.json -o - \(flags) > d.pdf; qpdf --show-npages d.pdf")
        #expect(run.output == "\(pages)\n")
    }

    /// The first front is at (50, 25) on a page of 850 × 1100, and measures 250 × 350.
    @Test(arguments: [
        ("--duplex long", 550, 25),
        ("--duplex short", 50, 725),
        ("--duplex long --back-offset 0.2in,-0.1in", 570, 15),
    ])
    func aBackLiesBehindItsFront(flags: String, x: Int, y: Int) throws {
        let pages = try pages(of: deck(of: 1), "--paper letter " + flags)
        try #require(pages.count == 2)
        let back = try box(of: [0, 0, 15, 255], on: pages[1])
        #expect(abs(back.x - x) <= 2)
        #expect(abs(back.y - y) <= 2)
    }

    @Test func theHighestInkCoverageIsPrintedAndCanFailACard() throws {
        let cards = #"[{"name": "Pale", "backgroundColor": "ivory"}, {"name": "Night", "backgroundColor": "black"}]"#
        let folder = try TemporaryFolder(["t.json": cards.replacing(#""name""#, with: #""size": [60, 60], "name""#)])
        let sheet = "cardpress sheet t.json -o d.pdf --paper card --cmyk \(colorProfiles)default_cmyk.icc"
        #expect(try folder.run(sheet).errors.contains(/The highest ink coverage is 29\d%, on Night/))

        let limited = try folder.run(sheet + " --max-ink 240 --json")
        #expect(limited.status == 1)
        #expect(try limited.json().ofEachCard("diagnostics.0.code") == [nil, "too-much-ink"])
        #expect(limited.output.ranges(of: "inkCoverage").count == 2)
    }

    @Test func aCardLargerThanThePaperNeedsAPrintedSize() throws {
        let folder = try deck(of: 1, size: "[1000, 1400]")
        let run = try folder.run("cardpress sheet t.json -o d.pdf")
        #expect(run.status == 1)
        #expect(run.errors.contains("--card-size"))
        #expect(folder.list() == ["d.csv", "t.json"])

        let page = try #require(pages(of: folder, "--card-size 2.5x3.5in").first)
        let width = try box(of: [15, 0, 0, 255], on: page).z
        #expect(abs(width - 250) <= 1)
    }

    @Test func theBleedKeepsItsSizeWhenTheCardIsFitted() throws {
        let folder = try deck(of: 1, size: "[1500, 2100]")
        try folder.run("cardpress sheet t.json -o d.pdf --paper card --card-size poker --bleed 0.125in")
        #expect(try folder.run("pdfinfo d.pdf").output.contains("198 x 270 pts"))
    }

    @Test func aTabletopDeckIsNamedAfterItsInputAndPointsAtTheBaseURL() throws {
        let folder = try deck(of: 2)
        let run = try folder.run("cardpress sheet t.json --tts -o s --base-url https://example.com/d --json")
        #expect(folder.list("s") == ["t-backs-1.png", "t-faces-1.png", "t.tts.json"])
        #expect(try run.json()["files"]?.items?.last?.text == "s/t.tts.json")
        #expect(try folder.text("s/t.tts.json").contains("https://example.com/d/t-faces-1.png"))
    }

    @Test func anImageAsOutputIsAContactSheet() throws {
        let folder = try deck(of: 5)
        let run = try folder.run("cardpress sheet t.json -o new/all.png --json")
        #expect(run.errors == "Wrote new/all.png from 5 cards\n")
        #expect(try run.json()["cards"]?.items?.count == 5)

        let fronts: [RGBA] = (1...5).map { [15 * $0, 0, 0, 255] }
        #expect(try Set(folder.bitmap("new/all.png").pixels).isSuperset(of: fronts))
    }

    @Test(arguments: [
        ("", "3 cards, without the backs (add --duplex long or --fold)"),
        ("--side front", "3 cards"),
        ("--side back", "1 card"),
        ("--duplex long", "3 cards"),
        ("--paper card", "3 cards"),
    ])
    func theSummaryTellsWhatIsOnTheSheet(flags: String, summary: String) throws {
        let cards = ["", "", #""count": 0,"#, #""back": {"elements": []},"#, #""bleed": "wide","#]
        let deck = cards.map { #"{\#($0) "size": "poker", "dpi": 10, "elements": []}"# }.joined(separator: ",")
        let run = try TemporaryFolder(["t.json": "[\(deck)]"]).run("cardpress sheet t.json -o d.pdf \(flags)")
        #expect(run.errors.hasSuffix("Wrote d.pdf from \(summary), 1 card failed\n"), "\(run.errors)")
    }

    @Test(.enabled(if: isLinux, "it needs /dev/full"))
    func aFullDiskFailsTheRun() throws {
        let run = try deck(of: 1).run("cardpress sheet t.json -o - > /dev/full")
        #expect(run.status == 1)
        #expect(run.errors.contains("no space left"))
    }

    @Test(arguments: ["press.pdf", "link.icc"])
    func theProfileIsNotWrittenOver(profile: String) throws {
        let folder = try deck(of: 1)
        try folder.run("cp \(colorProfiles)default_cmyk.icc press.pdf; ln -s press.pdf link.icc")
        let before = try folder.read("press.pdf")
        #expect(try folder.run("cardpress sheet t.json -o press.pdf --paper card --cmyk \(profile)").status == 2)
        #expect(try folder.read("press.pdf") == before)
    }

    @Test func theBacksOfADeckThatHasNoneAreNoSheet() throws {
        let folder = try TemporaryFolder(["a.json": redCard])
        #expect(try folder.run("cardpress sheet a.json -o a.pdf --duplex long --side back").status == 1)
        #expect(folder.list() == ["a.json"])
    }
}
