import CardPress
import CardTestSupport
import TestSupport
import Testing

struct RendererTests {
    func renderer(_ change: (inout Renderer.Options) -> Void = { _ in }) throws -> Renderer {
        var options = Renderer.Options()
        options.usesSystemFonts = false
        change(&options)
        return try Renderer(options: options)
    }

    @Test func optionsSetTheSize() throws {
        #expect(try renderer { $0.scale = 2 }.bitmap(card("")).width == 200)
        #expect(try renderer { $0.width = 30 }.bitmap(card("")).width == 30)
        #expect(try renderer { $0.bleed = 5 }.bitmap(card("")).width == 110)
    }

    @Test func aWarningIsAnErrorWhenStrict() throws {
        let card = try card(#"{"text": "a", "textFont": "Nope"}"#)
        #expect(try renderer().check(card).map(\.severity) == [.warning])
        #expect(throws: CardError.self) { try renderer { $0.isStrict = true }.png(card) }
    }

    @Test func aFontThatCannotBeReadIsACardError() {
        #expect(throws: CardError.self) { try renderer { $0.fonts = [samples + "/absent.ttf"] } }
    }

    @Test func aJPEGIsFlattenedOnWhite() throws {
        let jpeg = try renderer().jpeg(card("", keys: #""backgroundColor": "transparent""#))
        #expect(try Bitmap(file: jpeg, name: "jpeg")[5, 5].isNear(.white))
    }

    @Test func aDeckGivesItsResultsInOrder() throws {
        var cards = try (0..<60).map { try card(#"{"text": "\#($0)"}"#) }
        cards[1] = try card(#"{"image": "none.png"}"#)
        let run = try renderer().render(Deck(cards))
        let results = Array(run)

        #expect(run.total == 60)
        #expect(run.completed == 60)
        #expect(results[2].name == "card-003")
        #expect(results[1].pngs.isEmpty)
        #expect(results[1].diagnostics.count == 1)
        #expect(try results[59].pngs[.front] == renderer().png(cards[59]))
    }

    @Test func aDeckCanBeCancelled() throws {
        let run = try renderer().render(Deck(Array(repeating: card(""), count: 60)))
        for _ in run where run.completed == 3 {
            run.cancel()
        }
        #expect(run.completed == 3)
    }

    @Test func oneRendererServesManyThreads() async throws {
        let card = try Card(contentsOfFile: project + "/fixtures/specimens/markup.json")
        let expected = try renderer().png(card)
        let shared = try renderer()
        try await withThrowingTaskGroup { group in
            for _ in 0..<8 {
                group.addTask { try shared.png(card) }
            }
            for try await png in group {
                #expect(png == expected)
            }
        }
    }
}
