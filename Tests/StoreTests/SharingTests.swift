import CardPressFormats
import CardPressModel
import CardPressStore
import CardPressSupport
import CardPressTestSupport
import Testing

/// Two stores on one folder share nothing but the disk, as two processes do.
struct SharingTests {
    private let folder: TemporaryFolder
    private let stores: [CardStore]

    init() throws {
        let folder = try TemporaryFolder()
        self.folder = folder
        stores = try (0..<2).map { _ in try CardStore(folder: folder.path) }
    }

    private func card(id: String, name: String = "") -> Card {
        var card = Card()
        card.id = id
        card.name = name
        return card
    }

    @Test func noChangeIsLost() throws {
        try stores[0].create(card(id: "a"))
        _ = try Threads.map(stores.count, jobs: stores.count) { [stores] index in
            for _ in 0..<20 {
                try stores[index].add(.picture(), toCard: "a")
            }
        }
        #expect(try stores[1].card(id: "a").elements.count == 40)
        #expect(try folder.text(ledger).split(separator: "\n").count == 40)
    }

    @Test func anIDThatAnotherStoreHasTakenIsRefused() throws {
        try stores[0].create(card(id: "a", name: "first"))
        let error = #expect(throws: CardError.self) { try stores[1].create(card(id: "a", name: "second")) }
        #expect(error?.diagnostics.map(\.code) == [.nameConflict])
        #expect(try stores[1].cards().map(\.name) == ["first"])
    }

    @Test func aCardThatAnotherStoreHasDeletedIsGone() throws {
        try stores[0].create(card(id: "a"))
        try stores[1].delete(id: "a")
        let error = #expect(throws: CardError.self) { try stores[0].add(.shape(), toCard: "a") }
        #expect(error?.diagnostics.map(\.code) == [.unknownID])
        #expect(try stores[0].cards().isEmpty)
    }

    @Test func aFileThatHoldsAnotherCardByNowIsLeftAlone() throws {
        try stores[0].create(card(id: "a"))
        try folder.write("a.json", #"{"id": "b", "elements": []}"#.utf8)
        #expect(throws: CardError.self) { try stores[0].delete(id: "a") }
        #expect(try stores[0].cards().map(\.id) == ["b"])
    }

    @Test func aCardThatIsALinkIsSavedWhereItLies() throws {
        try folder.write("elsewhere/a.json", #"{"id": "a", "elements": []}"#.utf8)
        try folder.link("a.json", to: "elsewhere/a.json")
        try stores[0].add(.shape(id: "dot"), toCard: "a")
        #expect(try folder.text("elsewhere/a.json").contains("dot"))
        #expect(Files.isLink(folder["a.json"]))
    }
}
