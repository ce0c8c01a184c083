import CardPress
import Rendering
import Testing

struct SheetTests {
    /// Card n has a front of red 15n and a back of blue 15n, each with a green band along its top edge.
    func deck(_ count: Int, size: String = #""poker""#, more: String = "") throws -> Sandbox {
        let band = #""elements": [{"color": "lime", "transform": {"position": [0, 0], "size": ["100%", "10%"]}}]"#
        return try Sandbox([
            "t.json":
                #"{"data": "d.csv", "size": \#(size), "dpi": 40, \#(more) "backgroundColor": "rgb({{c}}, 0, 0)", \#(band), "back": {"backgroundColor": "rgb(0, 0, {{c}})", \#(band)}}"#,
            "d.csv": "c\n" + (1...count).map { "\(15 * $0 % 256)\n" }.joined(),
        ])
    }

    func pages(_ box: Sandbox, _ flags: String) throws -> [Bitmap] {
        let run = try box.run(
            "mkdir -p p; cardpress sheet t.json -o d.pdf \(flags) && qpdf --check d.pdf && pdftoppm -r 100 -png d.pdf p/p"
        )
        try #require(run.status == 0, "\(run.errors)")
        return try box.list("p").map { try box.bitmap("p/" + $0) }
    }

    @Test func aPokerCardHasItsTrueSizeAndMarksStayOutside() throws {
        let page = try pages(deck(1), "--paper letter")[0]
        let art = page.box { $0 == [15, 0, 0, 255] || $0 == green }
        #expect(
            [page.width, page.height] == [850, 1100] && zip(art, [50, 25, 250, 350]).allSatisfy { abs($0 - $1) <= 1 })
        #expect(page.box { $0 != white }[2] > 270 && (26..<374).allSatisfy { page[51, $0].z == 0 })
    }

    @Test(arguments: ["long", "short"], [(#""poker""#, 13, 9), (#""index""#, 7, 4)])
    func backsMeetTheirFronts(edge: String, deck shape: (size: String, count: Int, perPage: Int)) throws {
        let pages = try pages(deck(shape.count, size: shape.size), "--paper letter --duplex " + edge)
        let (width, height) = (pages[0].width, pages[0].height)
        try #require(pages.count == 4 && (width > height) == (shape.perPage == 4))
        let turnsSideways = (edge == "long") == (height > width)
        for number in 1...shape.count {
            let (page, level) = ((number - 1) / shape.perPage * 2, UInt8(15 * number))
            let (front, back) = (
                pages[page].box { $0 == [level, 0, 0, 255] }, pages[page + 1].box { $0 == [0, 0, level, 255] }
            )
            let behind =
                turnsSideways ? [width - front[0] - front[2], front[1]] : [front[0], height - front[1] - front[3]]
            #expect(back.count == 4 && zip(back, behind + front.suffix(2)).allSatisfy { abs($0 - $1) <= 2 })
        }
    }

    @Test func printShopPagesHaveBoxesAndCopiesAreStoredOnce() throws {
        let box = try deck(1, more: #""count": 3, "bleed": "0.125in","#)
        #expect(try pages(box, "--paper card").count == 6)
        let info = try box.run("pdfinfo -box d.pdf | tr -s ' '; grep -ac Subtype/Image d.pdf").output
        #expect(
            info.contains("TrimBox: 9.00 9.00 189.00 261.00") && info.contains("BleedBox: 0.00 0.00 198.00 270.00")
                && info.hasSuffix("\n2\n"))
    }

    @Test func aCardLargerThanThePaperNeedsAPrintedSize() throws {
        let box = try deck(1, size: "[1000, 1400]")
        let run = try box.run("cardpress sheet t.json -o d.pdf")
        #expect(run.status == 1 && run.errors.contains("--card-size") && !box.list().contains("d.pdf"))
        #expect(abs(try pages(box, "--card-size 2.5x3.5in")[0].box { $0 == green }[2] - 250) <= 1)
    }

    @Test func sizesAreGroupedAndABacksBleedStaysInItsCell() throws {
        let card = { (size: String, colour: String) in
            #"{"size": "\#(size)", "dpi": 40, "elements": [], "back": {"bleed": "5mm", "backgroundColor": "\#(colour)"}}"#
        }
        let box = try Sandbox(["t.json": "[\(card("poker", "red")), \(card("mini", "lime")), \(card("poker", "blue"))]"]
        )
        let pages = try pages(box, "--duplex long")
        #expect(pages.count == 4 && abs(pages[1].box { $0 == red }[2] - 250) <= 2)
    }

    @Test func theBleedKeepsItsSizeWhenTheCardIsFitted() throws {
        let run = try deck(1, size: "[1500, 2100]").run(
            "cardpress sheet t.json -o d.pdf --paper card --card-size poker --bleed 0.125in; pdfinfo d.pdf")
        #expect(run.output.contains("198 x 270 pts"))
    }

    @Test func tabletopSheetsKeepTheLastSlot() throws {
        let box = try deck(72, more: #""bleed": "0.125in","#)
        let saved = try box.run(
            "cardpress sheet t.json --tts -o s --base-url https://example.com/d && cat s/t.tts.json"
        ).json["ObjectStates"]!.items![0]
        #expect(saved["DeckIDs"]?.items?.map { Int($0.text!) } == Array(100...168) + [200, 201, 202])
        let sheet = saved["CustomDeck"]!["1"]!
        #expect(
            ["FaceURL", "NumWidth", "NumHeight", "UniqueBack"].map { sheet[$0]?.text } == [
                "https://example.com/d/t-faces-1.png", "10", "7", "true",
            ])
        let (faces, backs) = (try box.bitmap("s/t-faces-1.png"), try box.bitmap("s/t-backs-1.png"))
        #expect(
            [faces.width, faces.height] == [1000, 980] && faces[150, 210] == [180, 0, 0, 255]
                && backs[150, 210] == [0, 0, 180, 255] && faces[950, 845] != green)
    }

    @Test func theContactSheetShowsEveryCard() throws {
        let box = try deck(5)
        try box.run("cardpress sheet t.json -o all.png")
        let colours = Set(try box.bitmap("all.png").pixels)
        #expect((1...5).allSatisfy { colours.contains([15 * $0, 0, 0, 255]) })
    }
}
