import CardPress
import CardPressStore
import CardPressTestCards
import CardPressTestSupport
import Testing

struct FlashcardTests {
    let folder: TemporaryFolder
    let store: CardStore

    init() throws {
        folder = try TemporaryFolder()
        store = try CardStore(folder: folder.path)
    }

    @Test func bothSidesAreTrimmed() throws {
        let card = try store.addFlashcard(prompt: " uno\n", answer: " one ", tags: ["es"])
        #expect(card.name == "uno")
        #expect(card.tags == ["es"])

        let saved = try folder.text(folder.list()[0])
        #expect(saved.contains(#""text": "uno""#))
        #expect(saved.contains(#""text": "one""#))
    }

    @Test(arguments: ["one", "a <b> & c"])
    func bothSidesPassACheckWithoutAWarning(answer: String) throws {
        try store.addFlashcard(prompt: "uno", answer: answer)
        let measured = try Renderer().measure(Deck(paths: [folder.path]))
        #expect(measured.sides.count == 2)
        #expect(measured.diagnostics.isEmpty)
    }

    @Test(arguments: [("a", " \n", "answer"), ("", "a", "prompt"), (" ", " ", "prompt")])
    func aBlankSideIsRefused(prompt: String, answer: String, side: String) {
        #expect(message { try store.addFlashcard(prompt: prompt, answer: answer) }.contains("the \(side) is blank"))
        #expect(folder.list().isEmpty)
    }

    @Test func itIsDeletedLikeAnyCard() throws {
        let card = try store.addFlashcard(prompt: "uno", answer: "one")
        try store.delete(id: #require(card.id))
        #expect(try store.cards().isEmpty)
    }
}
