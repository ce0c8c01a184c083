import CardPressFormats
import CardPressGoldens
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ChangeTests {
    private static let card = """
        {"size": [200, 200], "backgroundColor": "white", "stack": "vertical", "fontSize": 16, "lineHeight": 1.25,
         "icons": {":x:": {"image": "halves.jpg", "size": 1}}, "elements": [
          {"id": "head", "stack": "horizontal", "gap": 0, "textColor": "navy", "elements": [
            {"id": "name", "text": "Owl", "grow": 1}, {"id": "cost", "text": "2 :x:", "textFont": "Cabin"}]},
          {"id": "art", "image": "quarters.jpg", "mask": {"shape": "circle"}, "transform": {"size": [40, 20]}},
          {"text": "Draw.", "transform": {"offset": [0, 0], "rotation": 0}},
          {"text": "It sees all that moves in the dark wood at night."}]}
        """

    private func changes(_ edits: KeyValuePairs<String, String>, tolerance: Tolerance = Tolerance()) throws -> [String]
    {
        let edited = edits.reduce(Self.card) { $0.replacing($1.key, with: $1.value) }
        let cards = try [Self.card, edited].map { try Card(json: $0, folder: samples) }
        return try Recorder().changes(from: cards[0], to: cards[1], tolerance: tolerance).map(\.description)
    }

    @Test(arguments: [
        ("Owl", "Eel", #"text "name": "Owl" → "Eel""#),
        ("at night", "by day", #"text elements[3]: "…dark wood at night." → "…dark wood by day.""#),
        ("quarters.jpg", "halves.jpg", #"image "art": quarters.jpg → halves.jpg"#),
        ("halves.jpg", "quarters.jpg", #"text "cost": halves.jpg → quarters.jpg"#),
        (#""size": 1}"#, #""size": 0.5}"#, #"text "cost": icons none → [{size: 0.5}]"#),
        (#""Cabin""#, #""Inter Bold""#, #"text "cost": font Cabin-Regular → Inter-Bold"#),
        ("[0, 0]", "[-3, 4.5]", "text elements[2] moved 3 px left and 4.5 px down"),
        (#""rotation": 0"#, #""rotation": 5"#, "text elements[2] turned 0° → 5°"),
        ("[40, 20]", "[60, 20]", #"image "art" resized 40×20 → 60×20"#),
        ("navy", "red", #"group "head": textColor #000080 → #ff0000"#),
        (#""fontSize": 16"#, #""fontSize": 12"#, "the card: font size 16 → 12"),
        ("white", "ivory", "the card: backgroundColor #ffffff → #fffff0"),
        ("[200, 200]", "[200, 300]", "the card resized 200×200 → 200×300"),
        ("circle", "heart", #"image "art": mask shape ("#),
    ])
    func anEditComesFirst(old: String, new: String, summary: String) throws {
        #expect(try changes([old: new]).first?.prefix(summary.count) == summary[...])
    }

    @Test func whatWasPushedAsideComesAfterItsCause() throws {
        #expect(
            try changes(["Draw.": #"Draw.\nPass."#]) == [
                #"text elements[2]: "Draw." → "Draw. Pass.""#, "text elements[3] moved 20 px down",
            ])
    }

    @Test func anInsertedElementChangesNoOtherAndAGroupMovesAsOne() throws {
        let added = #"{"text": "New"}, {"id": "head""#
        let changes = try changes([#"{"id": "head""#: added])
        #expect(changes.first == #"text elements[0] added: "New""#)
        #expect(changes.dropFirst().map { $0.hasSuffix(" moved 20 px down") } == [true, true, true, true])
    }

    @Test func anAddedGroupIsKnownByItsHomeAndItsContent() throws {
        let changes = try changes([#"{"id": "cost""#: #"{"elements": [{"text": "herb"}]}, {"id": "cost""#])
        #expect(changes.first == #"group elements[0].elements[1] added to "head": "herb""#)
    }

    @Test func anInheritedKeyIsToldWhereItIsWritten() throws {
        #expect(try changes(["navy": "red"]).count == 1)
    }

    @Test(arguments: [#""textFont": "serif""#, #""fontSize": 21"#, #""fontWeight": 700"#])
    func whatTextsMakeOfAnInheritedKeyIsNotTold(key: String) throws {
        let texts = #"{"text": "Ant"}, {"text": "Bee"}, {"stack": "vertical", "elements": [{"text": "Cod"}]}"#
        let cards = try ["", key + ","].map {
            try CardPressTestCards.card(texts, size: "[200, 400]", keys: $0 + #""stack": "vertical""#)
        }
        #expect(try Recorder().changes(from: cards[0], to: cards[1]).map(\.element) == ["the card"])
    }

    @Test func aSmallChangeHasDecimalsEnoughToShow() throws {
        #expect(try changes(["[40, 20]": "[40, 20.04]"]).first == #"image "art" resized 40×20 → 40×20.04"#)
    }

    @Test func whatNeverShowedIsLeftOut() throws {
        let edits: KeyValuePairs = ["Owl": "Eel", #""Draw.","#: #""Draw.", "minFontSize": 3,"#]
        #expect(try changes(edits) == [#"text "name": "Owl" → "Eel""#])
    }

    @Test func whatIsIgnoredIsLeftOut() throws {
        let tolerance = Tolerance(ignoredAreas: [[0, 0, 200, 20]])
        #expect(try changes(["Owl": "Eel", "quarters": "halves"], tolerance: tolerance).count == 1)
    }

    @Test func elementsThatChangePlacesAreMoved() throws {
        let red = #"{"color": "red", "transform": {"size": [60, 60]}}"#
        let blue = #"{"shape": "diamond", "color": "blue"}"#
        let changes = try Recorder().changes(
            from: CardPressTestCards.card("\(red), \(blue)"), to: CardPressTestCards.card("\(blue), \(red)"))
        #expect(changes.map(\.description) == ["shape elements[0] moved from elements[1] to elements[0]"])
    }

    @Test(arguments: [
        (#"{"image": "f.jpg"}"#, "f.jpg", ["halves.jpg", "quarters.jpg"], "the content of f.jpg changed"),
        (#"{"text": "A", "textFont": "f.ttf"}"#, "f.ttf", ["block.ttf", "../../Fonts/NotoSerif-Regular.ttf"], "font "),
    ])
    func aFileThatChangesIsNamed(element: String, name: String, contents: [String], words: String) throws {
        let recorder = try Recorder()
        let card = try Card(json: #"{"size": [40, 20], "elements": [\#(element)]}"#, folder: recorder.folder.path)
        try recorder.folder.write(name, sample(contents[0]))
        try recorder.record(card)
        try recorder.folder.write(name, sample(contents[1]))
        #expect(try recorder.check(card).message.contains("elements[0]: " + words))
    }
}
