import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats
import Testing

struct TabletopSheetTests {
    static let plainBack: RGBA = [0x2B, 0x31, 0x40, 255]

    /// The deck or the card that the saved object holds.
    func savedObject(of deck: DeckFolder, named name: String = "t") throws -> JSON {
        let saved = try JSON(parsing: deck.folder.read("tts/\(name).tts.json"))
        return try #require(saved["ObjectStates"]?.items?.first)
    }

    func ids(in object: JSON) -> [Int]? {
        object["DeckIDs"]?.items?.compactMap { $0.text.flatMap { Int($0) } }
    }

    @Test func aFullSheetKeepsItsLastSlotAndHasNoBleed() throws {
        let deck = try DeckFolder(numbered: 72, keys: #""bleed": "0.125in","#)
        let files = try deck.makeTabletopDeck()
        let names = ["t-faces-1.png", "t-backs-1.png", "t-faces-2.png", "t-backs-2.png", "t.tts.json"]
        #expect(files == names.map { deck.folder["tts/" + $0] })

        let object = try savedObject(of: deck)
        #expect(ids(in: object) == Array(100...168) + [200, 201, 202])
        let sheet = try #require(object["CustomDeck"]?["1"])
        #expect(sheet["FaceURL"]?.text == "https://example.com/d/t-faces-1.png")
        #expect(sheet["BackURL"]?.text == "https://example.com/d/t-backs-1.png")
        #expect(sheet["NumWidth"]?.text == "10")
        #expect(sheet["NumHeight"]?.text == "7")
        #expect(sheet["UniqueBack"]?.text == "true")

        let faces = try deck.folder.bitmap("tts/t-faces-1.png")
        let backs = try deck.folder.bitmap("tts/t-backs-1.png")
        #expect([faces.width, faces.height] == [1000, 980])
        #expect(faces[150, 210] == .front(12))
        #expect(backs[150, 210] == .back(12))
        #expect(faces[950, 845] == Self.plainBack)
    }

    @Test(arguments: [(1, [2, 2]), (3, [2, 2]), (4, [3, 2]), (15, [4, 4]), (52, [8, 7]), (69, [10, 7])])
    func aSmallDeckGetsASmallGrid(count: Int, grid: [Int]) throws {
        let deck = try DeckFolder(numbered: count, size: "[10, 10]")
        try deck.makeTabletopDeck()
        let faces = try deck.folder.bitmap("tts/t-faces-1.png")
        #expect([faces.width / 10, faces.height / 10] == grid)
    }

    @Test(arguments: [("[4096, 20]", [4096, 20]), ("[20, 3000]", [20, 3000])])
    func largeCardsShrinkToTheLimits(size: String, sheet: [Int]) throws {
        // Each card is halved, and the sheet is two by two.
        let deck = try DeckFolder(numbered: 1, size: size)
        try deck.makeTabletopDeck()
        let faces = try deck.folder.bitmap("tts/t-faces-1.png")
        #expect([faces.width, faces.height] == sheet)
    }

    @Test func aSharedBackIsOnePictureAndFillsTheLastSlot() throws {
        let card = #""size": [10, 10], "back": {"backgroundColor": "blue"}"#
        let deck = try DeckFolder(cards: [card, card])
        try deck.makeTabletopDeck()

        #expect(try savedObject(of: deck)["CustomDeck"]?["1"]?["UniqueBack"]?.text == "false")
        #expect(try deck.folder.bitmap("tts/t-backs-1.png") == Bitmap(10, 10) { _, _ in .blue })
        #expect(try deck.folder.bitmap("tts/t-faces-1.png").box(of: .blue) == [10, 10, 10, 10])
    }

    @Test func eachSizeHasItsOwnSheetAndCopiesShareASlot() throws {
        let deck = try DeckFolder(cards: [
            #""size": [10, 10], "name": "a", "count": 2"#,
            #""size": [20, 10], "name": "b""#,
            #""size": [10, 10], "name": "c", "count": 0"#,
            #""size": [10, 10], "name": "d""#,
        ])
        try deck.makeTabletopDeck()

        let object = try savedObject(of: deck)
        let cards = try #require(object["ContainedObjects"]?.items)
        #expect(ids(in: object) == [100, 100, 101, 200])
        #expect(cards.map { $0["Nickname"]?.text } == ["a", "a", "d", "b"])
        #expect(cards.map { $0["CustomDeck"]?.members?.map(\.key) } == [["1"], ["1"], ["1"], ["2"]])
    }

    @Test(arguments: [(1, "Card"), (2, "DeckCustom")])
    func oneCardIsNoDeck(count: Int, kind: String) throws {
        let deck = try DeckFolder(numbered: count, size: "[10, 10]")
        try deck.makeTabletopDeck()
        #expect(try savedObject(of: deck)["Name"]?.text == kind)
    }

    @Test func withoutABaseURLTheSheetsAreNamedOnTheDisk() throws {
        let deck = try DeckFolder(numbered: 1, size: "[10, 10]")
        try deck.makeTabletopDeck(named: "my deck", baseURL: nil)
        let url = try #require(savedObject(of: deck, named: "my deck")["CustomDeck"]?["1"]?["FaceURL"]?.text)
        #expect(url.hasPrefix("file:///"))
        #expect(url.hasSuffix("/tts/my%20deck-faces-1.png"))
    }

    @Test func theBleedIsCroppedWithTheArtInIt() throws {
        let frame = #"{"color": "blue", "border": {"color": "red", "width": 5}}"#
        let deck = try DeckFolder(cards: [#""size": [10, 10], "bleed": 5, "back": {"elements": [\#(frame)]}"#])
        try deck.makeTabletopDeck()
        #expect(try deck.folder.bitmap("tts/t-backs-1.png") == Bitmap(10, 10) { _, _ in .blue })
    }

    @Test func eachShapeHasItsOwnSheetAndType() throws {
        let frames = ["rectangle", "hexagon", "circle", "heart"]
        let deck = try DeckFolder(cards: frames.map { #""size": [20, 20], "frame": "\#($0)""# })
        try deck.makeTabletopDeck()

        let object = try savedObject(of: deck)
        #expect(ids(in: object) == [100, 101, 200, 300])
        #expect(object["CustomDeck"]?.members?.map { $0.value["Type"]?.text } == ["0", "3", "4"])
    }

    @Test func aCircleOnAWideCardFillsASquareSlot() throws {
        let deck = try DeckFolder(cards: [#""size": [40, 20], "frame": "circle", "backgroundColor": "red""#])
        try deck.makeTabletopDeck()

        let faces = try deck.folder.bitmap("tts/t-faces-1.png")
        #expect([faces.width, faces.height] == [40, 40])
        #expect([faces[1, 10], faces[18, 10]] == [.red, .red])
        #expect(try savedObject(of: deck)["SidewaysCard"]?.text == "false")
    }

    @Test(arguments: [("[20, 10]", "true"), ("[10, 20]", "false"), ("[10, 10]", "false")])
    func aLandscapeCardIsSideways(size: String, isSideways: String) throws {
        let deck = try DeckFolder(numbered: 2, size: size)
        try deck.makeTabletopDeck()

        let object = try savedObject(of: deck)
        let objects = [object] + (object["ContainedObjects"]?.items ?? [])
        #expect(objects.map { $0["SidewaysCard"]?.text } == [isSideways, isSideways, isSideways])
    }
}
