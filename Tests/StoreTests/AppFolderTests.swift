import CardPressFormats
import CardPressStore
import CardPressTestSupport
import Testing

/// A store in the folder of the Cards app.
struct AppFolderTests {
    static let appCard = """
        {
          "id": "A",
          "backgroundColor": [1.1, 0.8, 0, 1],
          "imageElements": [{
            "imageFilename": "OWN", "frame": 9,
            "transform": {"size": [5, 5], "rotation": {"degrees": 1}, "offset": [1, 2]}
          }],
          "textElements": [{
            "text": "Hi", "textColor": [0, 0, 1, 1], "textFont": "Gill Sans",
            "transform": {"size": [5, 5], "rotation": {"degrees": 0}, "offset": [0, 0]}
          }]
        }
        """

    let folder: TemporaryFolder
    let store: CardStore

    init() throws {
        folder = try TemporaryFolder(["A.rwcard": Self.appCard, "A": "thumbnail"])
        store = try CardStore(folder: folder.path)
    }

    @Test func aCardKeepsItsFormat() throws {
        let card = try store.card(id: "A")
        #expect(try store.update(card) == card)
        #expect(try folder.text("A.rwcard").contains("imageElements"))
    }

    @Test func anImageGoesUnderTheTextsAndHasNoExtension() throws {
        try store.add(.picture(), toCard: "A")
        let elements = try store.card(id: "A").elements
        #expect(elements.map(\.kind) == [.image, .image, .text])

        let image = try #require(elements[1].imagePath)
        #expect(!image.contains("."))
        #expect(Set(folder.list()) == ["A", "A.rwcard", image])
    }

    @Test func whatTheFormatCannotHoldIsRefusedByName() throws {
        try store.add(.picture(), toCard: "A")
        var shaded = try store.card(id: "A")
        shaded.elements[1].shadow = [Shadow()]

        #expect(message { try store.update(shaded) }.contains("cannot hold these values of elements[1].shadow"))
        #expect(message { try store.addFlashcard(prompt: "a", answer: "b") }.contains("cannot hold"))
        #expect(folder.list().count == 3)
    }

    @Test func newCardsAreTheAppsOnlyWhileAllOthersAre() throws {
        try store.create(Card(id: "B"))
        try CardStore(folder: folder.path, format: .native).create(Card(id: "C"))
        try CardStore(folder: folder.path).create(Card(id: "D"))
        #expect(folder.list() == ["A", "A.rwcard", "B.rwcard", "C.json", "D.json"])
    }
}
