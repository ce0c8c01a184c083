import CardPressGeometry
import CardPressModel
import CardPressPrinting
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Pages are looked at with 100 pixels an inch, where a poker card is 250 × 350.
struct PrintSheetTests {
    @Test func aPokerCardHasItsTrueSizeAndMarksStayOutside() throws {
        let deck = try DeckFolder(numbered: 1)
        deck.selection.sides = [.front]
        let page = try deck.pages(PrintOptions(paper: .letter))[0]

        #expect([page.width, page.height] == [850, 1100])
        let band = page.box(of: .green)
        let body = page.box(of: .front(1))
        let height = body[1] + body[3] - band[1]
        #expect([band[0], band[1], body[2], height].isNear([50, 25, 250, 350], by: 1))
        #expect(page.box(ofAllBut: .white)[2] > 270)
        // Neither the paper nor the soft edge of a mark shows on the card, since both would have blue in them.
        #expect((26..<374).allSatisfy { page[51, $0].z == 0 })
    }

    @Test func thePaperIsA4UnlessAnotherIsChosen() throws {
        let deck = try DeckFolder(numbered: 1)
        #expect(try deck.makePDF(PrintOptions()) == [deck.folder["deck.pdf"]])
        #expect(try deck.pdfInfo().contains("(A4)"))
    }

    @Test func printShopPagesHaveBoxesAndCopiesAreStoredOnce() throws {
        let deck = try DeckFolder(numbered: 1, keys: #""count": 3, "bleed": "0.125in","#)
        #expect(try deck.pages(PrintOptions(paper: .card)).count == 6)

        let info = try deck.pdfInfo()
        #expect(info.contains("TrimBox: 9.00 9.00 189.00 261.00"))
        #expect(info.contains("BleedBox: 0.00 0.00 198.00 270.00"))
        #expect(try deck.folder.read("deck.pdf").ranges(of: "Subtype/Form".utf8).count == 2)
    }

    @Test func aPrintShopGetsABlankPageForAMissingBack() throws {
        let deck = try DeckFolder(cards: [
            #""size": "poker", "backgroundColor": "red""#,
            #""size": "poker", "backgroundColor": "lime", "back": {"backgroundColor": "blue"}"#,
        ])
        let pages = try deck.pages(PrintOptions(paper: .card))
        #expect(pages.map { $0[100, 100] } == [.red, .white, .green, .blue])
        #expect(try deck.folder.read("deck.pdf").ranges(of: "/TrimBox".utf8).count == 4)
    }

    @Test func aCardLargerThanThePaperNeedsAPrintedSize() throws {
        let deck = try DeckFolder(numbered: 1, size: "[500, 700]")
        deck.selection.sides = [.front]
        #expect(message { try deck.makePDF(PrintOptions()) }.contains("there is no card to put on the sheet"))
        #expect(deck.summaries.map(\.hasFailed) == [true])
        #expect(deck.messages.joined().contains("PrintOptions.cardSize"))
        #expect(!deck.folder.list().contains("deck.pdf"))

        var options = PrintOptions()
        options.cardSize = .poker
        let band = try deck.pages(options)[0].box(of: .green)
        #expect(abs(band[2] - 250) <= 1)
    }

    @Test func aCardLargerThanAnyPageFailsAlone() throws {
        // At 40 dpi, 8,000 pixels are 200 inches.
        let deck = try DeckFolder(cards: [#""size": [8001, 4]"#, #""size": [8000, 4]"#])
        try deck.makePDF(PrintOptions(paper: .card))
        #expect(deck.summaries.map(\.hasFailed) == [true, false])
        #expect(deck.messages.joined().contains("larger than a PDF page can be"))
    }

    @Test(arguments: [
        ("[300, 420]", "180 x 252"),
        ("[420, 300]", "252 x 180"),
        ("[100, 280]", "90 x 252"),
    ])
    func aCardIsFittedIntoAFrameThatLiesAsItDoes(size: String, page: String) throws {
        let deck = try DeckFolder(numbered: 1, size: size)
        try deck.makePDF(PrintOptions(paper: .card, cardSize: .poker))
        #expect(try deck.pdfInfo().contains("\(page) pts"))
    }

    @Test(arguments: [
        (Length.inches(0.125), "198 x 270"),
        (Length.points(18), "216 x 288"),
        (Length.pixels(5), "186 x 258"),
    ])
    func onlyAPhysicalBleedKeepsItsSizeWhenTheCardIsFitted(bleed: Length, page: String) throws {
        let deck = try DeckFolder(numbered: 1, size: "[300, 420]")
        deck.rendering.bleed = bleed
        try deck.makePDF(PrintOptions(paper: .card, cardSize: .poker))
        #expect(try deck.pdfInfo().contains("\(page) pts"))
    }

    @Test func aGapPartsTheCards() throws {
        let deck = try DeckFolder(numbered: 2)
        deck.selection.sides = [.front]
        var options = PrintOptions(paper: .letter)
        options.gap = .points(7.2)
        let page = try deck.pages(options)[0]

        let first = page.box(of: .front(1))
        let second = page.box(of: .front(2))
        #expect(abs(second[0] - first[0] - 260) <= 1)
    }
}
