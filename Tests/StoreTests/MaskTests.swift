import CardPressFormats
import CardPressStore
import CardPressTestCards
import CardPressTestSupport
import Testing

struct MaskTests {
    @Test func theImageOfAMaskIsImportedKeptAndReleased() throws {
        let folder = try TemporaryFolder(["c.json": #"{"elements": []}"#])
        let store = try CardStore(folder: folder.path)
        var inner = Element.shape()
        inner.effects.mask = try .picture()
        var element = Element.shape(id: "a")
        element.effects.mask = inner

        try store.add(element, toCard: "c")
        try store.add(.shape(id: "b"), toCard: "c")
        let saved = try store.card(id: "c").elements[0].effects.mask?.effects.mask
        #expect(try folder.pngFiles == [#require(saved?.imagePath)])

        try store.remove(element: "a", fromCard: "c")
        #expect(folder.list() == ["c.json"])
    }
}
