import CardPressFormats
import CardPressStore
import CardPressTestSupport
import Testing

struct ElementTests {
    let folder: TemporaryFolder
    /// It holds the card `a`, with the elements `one` and `two`.
    let store: CardStore

    init() throws {
        folder = try TemporaryFolder()
        store = try CardStore(folder: folder.path)
        try store.create(Card(id: "a", elements: [Element(.text(TextElement("1")), id: "one"), .shape(id: "two")]))
    }

    /// As another store finds them on the disk.
    func savedIDs(ofCard id: String = "a") throws -> [String?] {
        try CardStore(folder: folder.path).card(id: id).elements.map(\.id)
    }

    @Test func anElementGoesOnTopAndIsGivenAnId() throws {
        let id = try store.add(.shape(), toCard: "a")
        #expect(try savedIDs() == ["one", "two", id])
    }

    @Test(arguments: [(0, ["new", "one", "two"]), (1, ["one", "new", "two"]), (2, ["one", "two", "new"])])
    func anElementIsAddedAtAPlace(index: Int, ids: [String]) throws {
        #expect(try store.add(.shape(id: "new"), toCard: "a", at: index) == "new")
        #expect(try savedIDs() == ids)
    }

    @Test(arguments: [("two", 0), ("one", 1)])
    func anElementIsMoved(id: String, index: Int) throws {
        try store.move(element: id, inCard: "a", to: index)
        #expect(try savedIDs() == ["two", "one"])
    }

    @Test func anElementIsUpdatedInItsPlace() throws {
        try store.update(.shape(id: "one"), inCard: "a")
        #expect(try store.card(id: "a").elements == [.shape(id: "one"), .shape(id: "two")])
    }

    @Test func anElementIsRemoved() throws {
        try store.remove(element: "one", fromCard: "a")
        #expect(try savedIDs() == ["two"])
    }

    @Test(arguments: [-1, 2, 5])
    func aMoveToNoPlaceChangesNothing(index: Int) throws {
        #expect(message { try store.move(element: "one", inCard: "a", to: index) }.contains("no place \(index)"))
        #expect(try savedIDs() == ["one", "two"])
    }

    @Test func anIdMustBeNewToAddAndKnownOtherwise() {
        #expect(message { try store.add(.shape(id: "one"), toCard: "a") }.contains(#"two elements have the id "one""#))
        #expect(message { try store.remove(element: "six", fromCard: "a") }.contains(#"has no element "six""#))
        #expect(message { try store.update(.shape(), inCard: "a") }.contains("has no element"))
    }

    @Test func elementsWithoutIdsGoByTheirPlaceUntilASaveFixesThem() throws {
        let card = #"{"elements": [{"text": "x"}, {"text": "y"}, {"id": "element-2", "text": "z"}]}"#
        try folder.write("b.json", card.utf8)
        #expect(try savedIDs(ofCard: "b") == ["element-1", "element-3", "element-2"])

        try CardStore(folder: folder.path).remove(element: "element-1", fromCard: "b")
        #expect(try savedIDs(ofCard: "b") == ["element-3", "element-2"])
    }
}
