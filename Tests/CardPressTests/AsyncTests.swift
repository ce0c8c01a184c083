import CardPress
import CardPressTestCards
import CardPressTestSupport
import Testing

struct AsyncTests {
    private let renderer: Renderer

    init() throws {
        renderer = try makeRenderer()
    }

    @Test func manyTasksGetWhatTheBlockingCallGives() async throws {
        let cards = try (0..<24).map { try card(#"{"text": "\#($0)", "shadow": {}}"#) }
        try await withThrowingTaskGroup { group in
            for card in cards {
                group.addTask { (card, try await renderer.export(card).bytes) }
            }
            for try await (card, bytes) in group {
                #expect(try bytes == renderer.png(card))
            }
        }
    }

    @Test func aProblemIsStillACardError() async throws {
        let broken = try card(#"{"image": "none.png"}"#)
        await #expect(throws: CardError.self) { try await renderer.pixels(of: broken) }
        #expect(try await renderer.diagnostics(for: broken).map(\.code) == [.missingFile])
    }

    @Test func aCancelledTaskThrowsAndSpoilsNothingForLaterCalls() async throws {
        let card = try card(#"{"image": "quarters.jpg", "blur": 2, "shadow": {}}"#, size: "[300, 300]")
        for _ in 0..<10 {
            let task = Task {
                while true { _ = try await renderer.export(card, size: .scale(1)) }
            }
            await Task.yield()
            task.cancel()
            await #expect(throws: CancellationError.self) { try await task.value }
        }
        #expect(try await renderer.export(card).bytes == makeRenderer().png(card))
    }

    @Test func aDeckIsASequenceInOrder() async throws {
        var cards = try (0..<30).map { try card(#"{"text": "\#($0)"}"#) }
        cards[1] = try card(#"{"image": "none.png"}"#)
        var results: [ExportedCard] = []
        for try await result in renderer.export(Deck(cards), as: .webp(), size: .width(20)) {
            results.append(result)
        }
        #expect(results.map(\.name).suffix(2) == ["card-029", "card-030"])
        #expect(results.prefix(3).map { $0.pictures[.front]?.width } == [20, nil, 20])
    }

    @Test func aCancelledDeckThrowsAndDoesNotJustEnd() async throws {
        let deck = Deck(Array(repeating: try card(""), count: 50))
        let task = Task {
            for try await _ in renderer.export(deck) {
                withUnsafeCurrentTask { $0?.cancel() }
            }
        }
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
