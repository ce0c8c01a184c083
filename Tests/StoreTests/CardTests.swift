import CardPressFormats
import CardPressModel
import CardPressStore
import CardPressTestSupport
import Testing

struct CardTests {
    let folder: TemporaryFolder
    let store: CardStore

    init() throws {
        folder = try TemporaryFolder()
        store = try CardStore(folder: folder.path)
    }

    @Test func aCardIsCreatedUpdatedAndDeletedByItsId() throws {
        var card = try store.create(Card(id: "../a"))
        card.name = "Ace"
        #expect(try store.update(card) == card)
        #expect(try CardStore(folder: folder.path).card(id: "../a") == card)

        try store.delete(id: "../a")
        #expect(try store.cards().isEmpty)
        #expect(folder.list().isEmpty)
    }

    @Test(arguments: [("a", "a.json"), ("../a", "---a.json"), ("a:b", "a-b.json")])
    func aFileIsNamedAfterItsCardAndStaysInTheFolder(id: String, name: String) throws {
        try store.create(Card(id: id))
        #expect(folder.list() == [name])
    }

    @Test func aNameThatIsTakenIsNotUsed() throws {
        try folder.write("a.json", "mine".utf8)
        try store.create(Card(id: "a"))
        #expect(try folder.text("a.json") == "mine")
        #expect(try CardStore(folder: folder.path).cards().map(\.id) == ["a"])
    }

    @Test func aCardWithoutAnIdIsGivenOne() throws {
        let id = try #require(store.create(Card()).id)
        #expect(folder.list() == [id + ".json"])
    }

    @Test(arguments: [(nil, ["a", "b"]), ("red", ["a"]), ("RED", ["a"]), ("blue", [])] as [(String?, [String])])
    func tagsAreFoundInAnyLetterCase(tag: String?, ids: [String]) throws {
        var tagged = Card(id: "a")
        tagged.tags = ["Red"]
        try store.create(tagged)
        try store.create(Card(id: "b"))
        #expect(try CardStore(folder: folder.path).cards(tagged: tag).map(\.id) == ids)
    }

    @Test func anIdMustBeNewToCreateAndKnownOtherwise() throws {
        let card = try store.create(Card(id: "a"))
        #expect(message { try store.create(card) }.contains(#"there is a card with the id "a" already"#))
        #expect(message { try store.card(id: "b") }.contains(#"no card has the id "b""#))
        #expect(message { try store.update(Card(id: "b")) }.contains(#"no card has the id "b""#))
        #expect(message { try store.delete(id: "b") }.contains(#"no card has the id "b""#))
    }

    @Test func anErrorIsACardErrorThatNamesTheFolder() {
        let error = #expect(throws: CardError.self) { try store.card(id: "a") }
        #expect(error?.diagnostics.map(\.location?.file) == [folder.path])
    }

    @Test func threadsCanShareAStore() async throws {
        try store.create(Card(id: "a"))
        try await withThrowingTaskGroup { group in
            for _ in 0..<8 {
                group.addTask { [store] in try store.add(.shape(), toCard: "a") }
            }
            try await group.waitForAll()
        }
        #expect(try store.card(id: "a").elements.count == 8)
    }
}
