import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

/// The library refuses what the command refuses, and tells all that it tells.
struct CommandParityTests {
    private let renderer: Renderer
    private let folder: TemporaryFolder
    private let owl: Card

    init() throws {
        renderer = try Renderer()
        folder = try TemporaryFolder()
        owl = try card(#"{"text": "Owl"}"#, size: "[40, 20]", keys: #""name": "Owl""#)
    }

    private func codes(of body: () throws -> Any) -> [DiagnosticCode]? {
        #expect(throws: CardError.self) { try body() }?.diagnostics.map(\.code)
    }

    @Test(arguments: [PictureFormat.jpeg(quality: 0), .jpeg(quality: 101), .webp(quality: -1)])
    func aQualityOutOfRangeIsRefused(format: PictureFormat) {
        #expect(codes { try renderer.export(owl, as: format) } == [.invalidOption])
        #expect(codes { try renderer.write(Deck([owl]), toFolder: folder["out"], as: format) } == [.invalidOption])
        #expect(folder.list().isEmpty)
    }

    @Test func onlyALackCanBeAllowed() {
        var options = Renderer.Options()
        options.allowed = [.missingFile]
        #expect(codes { try Renderer(options: options) } == [.invalidOption])
    }

    @Test(arguments: [true, false])
    func aDeckWithNoCardsIsAnError(isEmpty: Bool) {
        var deck = Deck(isEmpty ? [] : [owl])
        deck.options.only = isEmpty ? [] : ["Eel"]
        #expect(codes { try renderer.write(deck, toFolder: folder["out"]) } == [.noCards])
        #expect(codes { try renderer.writeGallery(of: deck, toFolder: folder["out"]) } == [.noCards])
        #expect(codes { try renderer.measure(deck) } == [.noCards])
        #expect(codes { try renderer.test(deck, goldens: folder["out"]) } == [.noCards])
        #expect(renderer.render(deck).flatMap(\.diagnostics).map(\.code) == [.noCards])
        #expect(folder.list().isEmpty)
    }

    @Test func aShardWithNoCardsIsNone() throws {
        var deck = Deck([owl])
        deck.options.shard = (index: 2, count: 2)
        #expect(try renderer.write(deck, toFolder: folder["out"]).isComplete)
        #expect(try renderer.test(deck, goldens: folder["out"]).isMatch)
        #expect(Array(renderer.render(deck)).isEmpty)
    }

    @Test func theFirstCardBringsTheWarningsOfTheRun() async throws {
        try folder.write("deck.json", #"[{"elements": []}, {"elements": []}, {"elements": []}]"#.utf8)
        var deck = try Deck(paths: [folder["deck.json"]])
        deck.options.fields = ["nobody": "1"]
        deck.options.only = ["2-3"]

        var codes: [[DiagnosticCode]] = []
        for try await card in renderer.export(deck, size: .width(8)) {
            codes.append(card.diagnostics.map(\.code))
        }
        #expect(codes == [[.ignoredKey], []])
    }

    @Test func cardsOfOneNameAreAllMeasured() throws {
        var wide = owl
        wide.size = .poker
        let sides = try renderer.measure(Deck([owl, wide])).sides
        #expect(sides.mapValues(\.width) == ["Owl": 40, "Owl/2": 750])
    }

    @Test func aCardThatLacksSomethingIsMeasuredButNotExported() throws {
        let unknown = try card(#"{"text": "Owl", "textFont": "Nonesuch Grotesk"}"#)
        #expect(try renderer.measure(unknown).warnings.map(\.code) == [.unknownFont])
        #expect(codes { try renderer.export(unknown) } == [.unknownFont])
    }
}
