import CardPress
import CardPressTestCards
import CardPressTestSupport
import Foundation
import Testing

struct TemplateTests {
    private struct Creature: Encodable {
        struct Attack: Encodable {
            let name: String
            var note: String?
        }

        let name: String
        var size = 20
        var attacks: [Attack] = []
        var flavour: String?
        var photo: Data?
    }

    private static let json = """
        {"name": "{{name}}", "size": [100, 100], "stack": "vertical", "back": {"elements": [{"text": "{{name}}!"}]},
         "elements": [
          {"text": "{{name}}", "fontSize": "{{size}}"},
          {"each": "{{attacks}}", "text": "{{item.name}}{{item.note}}", "fontSize": 9},
          {"if": "{{flavour}}", "text": "{{flavour}}", "fontSize": 9},
          {"if": "{{photo}}", "image": "{{photo}}"}]}
        """

    private let renderer: Renderer
    private let template: CardTemplate

    init() throws {
        renderer = try makeRenderer()
        template = try CardTemplate(json: Self.json)
    }

    private func texts(of card: Card, side: Side = .front) throws -> [String] {
        try renderer.measure(card, side: side).elements.compactMap(\.text?.source)
    }

    @Test func aRecordFillsBothSidesAndNilIsEmpty() throws {
        let card = try renderer.fill(template, with: Creature(name: "Owl", attacks: [.init(name: "Peck")]))
        #expect(card.name == "Owl")
        #expect(try texts(of: card) == ["Owl", "Peck"])
        #expect(try texts(of: card, side: .back) == ["Owl!"])
        #expect(try renderer.measure(card).elements[0].text?.fontSize == 20)
        #expect(renderer.check(card) == [])
    }

    @Test func theResultIsAPlainCardWhoseTextStaysText() throws {
        let card = try renderer.fill(template, with: Creature(name: "{{size}} <b>"))
        #expect(try texts(of: card) == ["{{size}} <b>"])
        #expect(try renderer.png(Card(json: card.jsonText)) == renderer.png(card))
    }

    @Test(arguments: [
        #""elements": [{"color": "{{c}}"}, {"text": "{{c}}"}, {"image": "{{c}}"}]"#,
        #""backgroundColor": "{{c}}", "back": {"backgroundColor": "{{c}}"}"#,
        #""include": "sub/theme.json", "icons": {":h:": null}, "elements": [{"style": "picture"}]"#,
    ])
    func aFilledCardDrawsAsTheDecksDoes(keys: String) throws {
        let theme = #"{"styles": {"picture": {"text": "<img src='p.jpg'>", "markup": true}}}"#
        let folder = try TemporaryFolder(["sub/theme.json": theme])
        try folder.write("sub/p.jpg", sample("halves.jpg"))
        let template = try CardTemplate(json: #"{"size": [30, 30], \#(keys)}"#, folder: folder.path)

        let decks = [try Deck(template, records: [["c": ""]]), Deck([try renderer.fill(template, with: ["c": ""])])]
        let pictures = decks.map { renderer.render($0).next()?.pictures.mapValues(\.bytes) }
        #expect(pictures[0]?.isEmpty == false)
        #expect(pictures[0] == pictures[1])
    }

    @Test func dataIsAnImage() throws {
        let photo = Data(try Bitmap(100, 50) { _, _ in .red }.png())
        #expect(try renderer.bitmap(renderer.fill(template, with: Creature(name: "Owl", photo: photo)))[50, 50] == .red)
    }

    @Test func aMisspeltFieldIsAnErrorAtItsPlace() throws {
        let template = try CardTemplate(json: Self.json.replacing("{{size}}", with: "{{sise}}"))
        let error = try #require(throws: CardError.self) { try renderer.fill(template, with: Creature(name: "Owl")) }
        #expect(error.diagnostics.map(\.code) == [.unknownField])
        #expect(error.diagnostics[0].location?.line == 3)
        #expect(error.description.contains(#"did you mean "size""#))
    }

    @Test func whatIsNoRecordIsRefused() throws {
        let template = try CardTemplate(json: #"{"elements": []}"#)
        #expect(throws: CardError.self) { try renderer.fill(template, with: 7) }
        #expect(throws: CardError.self) { try renderer.fill(template, with: ["a": Double.nan]) }
    }

    @Test func aCardMayBeATemplate() throws {
        let template = CardTemplate(Card { TextElement("Hello, {{name | upper}}") })
        #expect(try texts(of: renderer.fill(template, with: ["name": "Owl"])) == ["Hello, OWL"])
    }

    @Test func recordsMakeADeckInWhichOneFailureStopsNoOther() throws {
        let records = [Creature(name: "Owl"), Creature(name: "Eel", size: -1), Creature(name: "Fox")]
        let results = Array(renderer.render(try Deck(template, records: records)))
        #expect(results.map(\.pictures.count) == [2, 0, 2])
        #expect(results[1].diagnostics.first?.location?.description == "records:2")
    }

    @Test(arguments: [#""include": "../b.json""#, #""back": "../b.json""#, #""elements": [{"image": "{{a}}"}]"#])
    func theRootConfinesTemplatesAndTheirRecords(keys: String) throws {
        let folder = try TemporaryFolder(["in/a": "", "b.json": #"{"elements": []}"#])
        let template = try CardTemplate(
            json: #"{"size": [8, 8], "backgroundColor": "red", \#(keys)}"#, folder: folder["in"])
        let record = ["a": samples + "/halves.jpg"]
        let confined = try makeRenderer { $0.root = folder["in"] }

        #expect(try renderer.export(renderer.fill(template, with: record)).width == 8)
        #expect(message { try confined.export(confined.fill(template, with: record)) }.contains("outside the root"))
        #expect(
            try confined.render(Deck(template, records: [record])).flatMap(\.diagnostics).map(\.code) == [.outsideRoot])
    }
}
