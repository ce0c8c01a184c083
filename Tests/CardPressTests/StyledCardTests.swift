import CardPress
import CardPressTestCards
import CardPressTestSupport
import Foundation
import Testing

/// Cards with styles, repeats and includes, as values.
struct StyledCardTests {
    private let folder: TemporaryFolder
    private let renderer: Renderer

    /// Three red squares of 10 px in a row.
    init() throws {
        folder = try TemporaryFolder([
            "lib/theme.json":
                #"{"backgroundColor": "white", "styles": {"pip": {"color": "{{tint}}", "transform": {"size": [10, 10]}}}}"#,
            "a.json": """
            {"include": "lib/theme.json", "size": [40, 10], "stack": "horizontal", "variables": {"tint": "red", "n": 3},
             "elements": [{"style": "pip", "each": "{{n}}"}], "back": {"elements": [{"style": "pip"}]}}
            """,
        ])
        renderer = try Renderer()
    }

    private func colors(of card: Card) throws -> [RGBA] {
        let bitmap = try renderer.bitmap(card)
        return [5, 15, 25, 35].map { bitmap[$0, 5] }
    }

    @Test func aValueIsDrawnAsItsFileIs() throws {
        let card = try Card(contentsOfFile: folder["a.json"])
        var coded = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(card))
        coded.folder = folder.path
        let ofFile = try #require(renderer.render(Deck(paths: [folder["a.json"]])).next()).pictures.mapValues(\.bytes)

        #expect(try colors(of: card) == [.red, .red, .red, .white])
        #expect(ofFile.count == 2)
        #expect(renderer.render(Deck([card, coded])).map { $0.pictures.mapValues(\.bytes) } == [ofFile, ofFile])
    }

    @Test func aChangeToTheValueOrToAnIncludedFileShows() throws {
        var card = try Card(contentsOfFile: folder["a.json"])
        card.variables["n"] = 1
        card.elements[0].fields["tint"] = "blue"
        #expect(try colors(of: card) == [.blue, .white, .white, .white])

        try folder.write("lib/theme.json", #"{"styles": {"pip": {"color": "black", "grow": 1}}}"#.utf8)
        #expect(try colors(of: card) == [.black, .black, .black, .black])
    }

    @Test func theyCanBeMadeInCode() throws {
        var pip = Element()
        pip.style = ["pip"]
        pip.each = 2
        var card = Card(size: CardSize(width: 40, height: 10), elements: [pip])
        card.stack = .horizontal
        card.include = [folder["lib/theme.json"]]
        card.styles["pip"] = Element(.shape(ShapeElement()), transform: Transform(size: [10, .auto]))
        #expect(try colors(of: card) == [.black, .black, .white, .white])
    }

    @Test func aProblemIsFoundWhenTheCardIsDrawnAndPointsAtItsLine() throws {
        let card = try Card(
            json: "{\"styles\": {\"a\": {\n\"opacity\": 7}},\n\"elements\": [{\"text\": \"\", \"style\": \"a\"}]}")
        let problems = renderer.check(card)
        #expect(problems.map(\.location?.line) == [2])
        #expect(problems.map { $0.usedAt?.map(\.line) } == [[3]])
        #expect(throws: CardError.self) { try renderer.png(card) }
    }

    @Test func theRootBindsWhatAValueIncludes() throws {
        var options = Renderer.Options()
        options.root = samples
        let problems = try Renderer(options: options).check(Card(contentsOfFile: folder["a.json"]))
        #expect(problems.map { $0.message.hasSuffix("is outside the root folder") } == [true])
    }

    @Test func aStoreKeepsThemAsTheyWereWritten() throws {
        let store = try CardStore(folder: folder.path)
        var card = try store.card(id: "a")
        card.name = "Pips"
        let saved = try store.update(card)

        #expect(try colors(of: saved) == [.red, .red, .red, .white])
        #expect(try folder.text("a.json").contains(#""each": "{{n}}""#))
        let other = try CardStore(folder: folder["other"])
        #expect(message { try other.create(saved) }.contains("names lib/theme.json there"))
    }

    @Test func anOffsetIsAddedToAPosition() throws {
        var square = Element(.shape(ShapeElement()), transform: Transform(offset: [20, 0], size: [10, 10]))
        square.transform.position = [0, 0]
        let card = Card(size: CardSize(width: 40, height: 10), background: .color(.white), elements: [square])
        #expect(try colors(of: card) == [.white, .white, .black, .white])
    }
}
