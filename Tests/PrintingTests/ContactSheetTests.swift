import CardPressTestCards
import CardPressTestSupport
import Testing

/// A thumbnail's longer side is 480 pixels here, which makes the gap 24 and the room for a label 60.
struct ContactSheetTests {
    @Test func everyCardIsShown() throws {
        let deck = try DeckFolder(numbered: 5)
        #expect(try deck.makeContactSheet() == [deck.folder["all.png"]])

        let sheet = try deck.folder.bitmap("all.png")
        for number in 1...5 {
            #expect(!sheet.box(of: .front(number)).isEmpty)
            #expect(!sheet.box(of: .back(number)).isEmpty)
        }
    }

    @Test func aSmallerPictureIsCentredAndStandsOnItsLabel() throws {
        let deck = try DeckFolder(cards: [
            #""size": [10, 5], "backgroundColor": "red", "bleed": 2"#,
            #""size": [5, 10], "backgroundColor": "blue""#,
        ])
        try deck.makeContactSheet()

        // Two cells of 480 × 480 lie side by side, from (24, 24) and (528, 24).
        let sheet = try deck.folder.bitmap("all.png")
        #expect([sheet.width, sheet.height] == [1032, 564])
        #expect(sheet.box(of: .red) == [24, 264, 480, 240])
        #expect(sheet.box(of: .blue) == [648, 24, 240, 480])

        let labels = sheet.box(of: [0x1F, 0x29, 0x37, 255])
        try #require(!labels.isEmpty)
        #expect(labels[1] > 504)
    }

    @Test func aSharedBackIsShownOnce() throws {
        let card = #""size": [10, 10], "backgroundColor": "red", "back": {"backgroundColor": "blue"}"#
        let deck = try DeckFolder(cards: [card, card])
        try deck.makeContactSheet()

        // The first front, its back and the second front fill three of two by two cells.
        let sheet = try deck.folder.bitmap("all.png")
        #expect(sheet.box(of: .red) == [24, 24, 480, 1020])
        #expect(sheet.box(of: .blue) == [528, 24, 480, 480])
    }

    @Test(arguments: ["all.jpg", "all.JPEG"])
    func theExtensionChoosesJPEG(name: String) throws {
        let deck = try DeckFolder(numbered: 1)
        try deck.makeContactSheet(named: name)
        #expect(try deck.folder.read(name).starts(with: [0xFF, 0xD8]))
    }

    @Test func tooManyPicturesAreRefusedBeforeAnyIsDrawn() throws {
        let deck = try DeckFolder(numbered: 2501)
        #expect(message { try deck.makeContactSheet() }.contains("at most 5,000 pictures, and there are 5,002"))
        #expect(deck.summaries.isEmpty)
    }
}
