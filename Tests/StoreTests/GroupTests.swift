import CardPressFormats
import CardPressRendering
import CardPressStore
import CardPressTestCards
import CardPressTestSupport
import Testing

struct GroupTests {
    private let folder: TemporaryFolder
    private let store: CardStore

    init() throws {
        let group = #"{"id": "g", "elements": [{"id": "a", "text": ""}, {"text": ""}]}"#
        folder = try TemporaryFolder(["c.json": #"{"elements": [\#(group)]}"#])
        store = try CardStore(folder: folder.path)
    }

    private func ids() throws -> [String?] {
        try store.card(id: "c").elements.flattened.map(\.id)
    }

    @Test func elementsInsideGroupsAreKnownByTheirIDs() throws {
        #expect(try ids() == ["g", "a", "element-3"])
        try store.add(Element(.shape(ShapeElement()), id: "b"), toGroup: "g", inCard: "c", at: 0)
        try store.move(element: "a", inCard: "c", to: 2)
        try store.remove(element: "element-3", fromCard: "c")
        try store.update(Element(.text(TextElement("new")), id: "a"), inCard: "c")

        #expect(try ids() == ["g", "b", "a"])
        #expect(try store.card(id: "c").elements[0].elements[1].content == .text(TextElement("new")))
    }

    @Test func anIDIsUniqueAtEveryDepthAndOnlyAGroupTakesElements() throws {
        let shape = Element(.shape(ShapeElement()), id: "a")
        #expect(message { try store.add(shape, toCard: "c") }.contains("two elements have the id"))
        #expect(message { try store.add(shape, toGroup: "a", inCard: "c") }.contains("is not a group"))
    }

    @Test func anImageInAGroupOrAStyleIsImportedAndReleased() throws {
        let picture = Element(.image(ImageElement(.bytes(try Bitmap.noise.png()))))
        let id = try store.add(picture, toGroup: "g", inCard: "c")
        #expect(folder.list().count == 2)
        try store.remove(element: id, fromCard: "c")
        #expect(folder.list() == ["c.json"])

        var card = try store.card(id: "c")
        card.styles["unused"] = picture
        try store.update(card)
        #expect(folder.list().count == 2)
        try store.delete(id: "c")
        #expect(folder.list() == [])
    }
}
