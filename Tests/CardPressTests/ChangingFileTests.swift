import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

/// One renderer draws a card, a file changes, and it draws the card again.
struct ChangingFileTests {
    private let folder: TemporaryFolder
    private let serif: [UInt8]

    init() throws {
        folder = try TemporaryFolder(["theme.json": #"{"backgroundColor": "red"}"#])
        try folder.write("fonts/f.ttf", sample("block.ttf"))
        serif = try sample("../../Fonts/NotoSerif-Regular.ttf")
    }

    private func card(_ keys: String) throws -> Card {
        try Card(json: #"{"size": [40, 40], \#(keys)}"#, folder: folder.path)
    }

    @Test(arguments: [
        #""elements": [{"text": "A", "textFont": "fonts/f.ttf"}]"#,
        #""fonts": ["fonts"], "elements": [{"text": "A", "textFont": "Block Plain"}]"#,
    ])
    func aCardsFontIsReadAgain(keys: String) throws {
        let renderer = try makeRenderer { $0.allowed = [.unknownFont] }
        let before = try renderer.png(card(keys))
        try folder.write("fonts/f.ttf", serif)
        #expect(try renderer.png(card(keys)) != before)
        #expect(try renderer.png(card(keys)) == makeRenderer { $0.allowed = [.unknownFont] }.png(card(keys)))
    }

    @Test func aFontThatIsAddedToTheOptionsFolderIsFound() throws {
        let renderer = try makeRenderer { $0.fonts = [folder["fonts"]] }
        let card = try card(#""elements": [{"text": "A", "textFont": "Block Axes"}]"#)
        #expect(renderer.check(card).map(\.code) == [.unknownFont])
        try folder.write("fonts/g.ttf", sample("block-axes.ttf"))
        #expect(renderer.check(card) == [])
    }

    @Test func aFontThatWasMissingIsFound() throws {
        let renderer = try makeRenderer()
        let card = try card(#""elements": [{"text": "A", "textFont": "late.ttf"}]"#)
        #expect(renderer.check(card).map(\.code) == [.missingFile])
        try folder.write("late.ttf", serif)
        #expect(renderer.check(card) == [])
    }

    @Test func anIncludedFileIsReadAgain() throws {
        let renderer = try makeRenderer()
        let template = try CardTemplate(json: #"{"include": "theme.json", "size": [4, 4]}"#, folder: folder.path)
        #expect(try renderer.bitmap(renderer.fill(template, with: ["a": 1]))[0, 0] == .red)
        try folder.write("theme.json", #"{"backgroundColor": "blue"}"#.utf8)
        #expect(try renderer.bitmap(renderer.fill(template, with: ["a": 1]))[0, 0] == .blue)
    }

    @Test func aDeckThatIsDrawnAgainHasItsNewData() throws {
        try folder.write("a.csv", "front,back\nuno,one".utf8)
        let renderer = try makeRenderer { $0.size = .scale(0.05) }
        let deck = try Deck(paths: [folder["a.csv"]])
        #expect(renderer.render(deck).total == 1)
        try folder.write("a.csv", "front,back\nuno,one\ndos,two".utf8)
        #expect(renderer.render(deck).total == 2)
    }
}
