import CardPress
import CardPressTestCards
import CardPressTestSupport
import Foundation
import Testing

struct RendererTests {
    @Test func optionsSetTheSize() throws {
        #expect(try makeRenderer { $0.size = .scale(2) }.bitmap(card("")).width == 200)
        #expect(try makeRenderer { $0.size = .width(30) }.bitmap(card("")).width == 30)
        #expect(try makeRenderer { $0.bleed = 5 }.bitmap(card("")).width == 110)
    }

    @Test func aWarningIsAnErrorWhenStrict() throws {
        let card = try card(#"{"text": "a", "textFont": "Georgia"}"#)
        #expect(try makeRenderer().check(card).map(\.severity) == [.warning])
        #expect(throws: CardError.self) { try makeRenderer { $0.isStrict = true }.png(card) }
    }

    @Test func aFontThatCannotBeReadIsACardError() {
        #expect(throws: CardError.self) { try makeRenderer { $0.fonts = [samples + "/absent.ttf"] } }
    }

    @Test func aJPEGIsFlattenedOnWhite() throws {
        let jpeg = try makeRenderer().jpeg(card("", keys: #""backgroundColor": "transparent""#))
        #expect(try Bitmap(file: jpeg, name: "jpeg")[5, 5].isNear(.white))
    }

    @Test func aDeckGivesItsResultsInOrder() throws {
        var cards = try (0..<60).map { try card(#"{"text": "\#($0)"}"#) }
        cards[1] = try card(#"{"image": "none.png"}"#)
        let run = try makeRenderer().render(Deck(cards))
        let results = Array(run)

        #expect(run.total == 60)
        #expect(results[2].name == "card-003")
        #expect(results[1].pictures.isEmpty)
        #expect(results[1].diagnostics.count == 1)
        #expect(try results[59].pictures[.front]?.bytes == makeRenderer().png(cards[59]))
    }

    @Test func cancellingItsTaskEndsADeck() async throws {
        let cards = try makeRenderer().render(Deck(Array(repeating: card(""), count: 60)))
        let reader = Task {
            var count = 0
            for _ in cards {
                count += 1
                if count == 3 { withUnsafeCurrentTask { $0?.cancel() } }
            }
            return count
        }
        #expect(await reader.value == 3)
    }

    @Test func oneRendererServesManyThreads() async throws {
        let card = try Card(contentsOfFile: project + "/fixtures/specimens/markup.json")
        let expected = try makeRenderer().png(card)
        let shared = try makeRenderer()
        try await withThrowingTaskGroup { group in
            for _ in 0..<8 {
                group.addTask { try shared.png(card) }
            }
            for try await png in group {
                #expect(png == expected)
            }
        }
    }

    @Test(arguments: [
        (#"{"text": "a", "fontsiz": 9}"#, "unknown key"),
        (#"{"text": "a", "transform": {"ofset": [1, 1]}}"#, "unknown key"),
        (#"{"text": "a", "text": "b"}"#, "repeated key"),
        (#"{"text": "{{a}}"}"#, "the card has no data"),
    ])
    func whatReadingWarnsOfIsKeptForLater(element: String, words: String) throws {
        var card = try card(element)
        #expect(try makeRenderer().check(card).map { $0.message.hasPrefix(words) } == [true])
        #expect(try makeRenderer().render(Deck([card])).flatMap(\.diagnostics).count == 1)
        #expect(message { try makeRenderer { $0.isStrict = true }.png(card) }.contains(words))

        card.elements = []
        #expect(try makeRenderer().check(card) == [])
    }

    @Test func decodingKeepsWarningsToo() throws {
        let json = #"{"size": [9, 9], "colour": 1, "elements": [{"text": "", "fontsiz": 9}]}"#
        let card = try JSONDecoder().decode(Card.self, from: Data(json.utf8))
        let element = try JSONDecoder().decode(Element.self, from: Data(#"{"text": "", "fontsiz": 9}"#.utf8))
        #expect(try makeRenderer().check(card).count == 2)
        #expect(try makeRenderer().check(Card(elements: [element])).count == 1)
    }

    @Test func anAppsElementThatIsGivenAPictureHasNoWarningLeft() throws {
        var card = try Card(json: #"{"imageElements": [{"imageFilename": "none"}]}"#, folder: samples)
        #expect(try makeRenderer().check(card).count == 1)
        card.elements[0].content = .image(ImageElement("halves.jpg"))
        #expect(try makeRenderer().check(card) == [])
    }

    @Test(arguments: [9, 10])
    func anAppsPolygonStaysInPlaceThroughCodable(frame: Int) throws {
        let image = #"{"imageFilename": "halves.jpg", "frameIndex": \#(frame), "transform": {"size": [400, 200]}}"#
        let card = try Card(json: #"{"backgroundColor": [1, 1, 1, 1], "imageElements": [\#(image)]}"#, folder: samples)
        var copy = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(card))
        copy.folder = samples

        let picture = try makeRenderer { $0.size = .scale(0.1) }.bitmap(copy)
        #expect(copy.elements == card.elements)
        #expect(picture[55, 100].isNear(.red, by: 8))
        #expect(picture[70, 100] == .white)
    }

    @Test func aSizeOfNothingIsNotCalledTooLarge() throws {
        #expect(message { try makeRenderer { $0.size = .width(0) }.png(card("")) }.contains("the width is 0 px"))
        #expect(message { try makeRenderer { $0.size = .scale(-1) }.png(card("")) }.contains("the scale is -1"))
    }
}
