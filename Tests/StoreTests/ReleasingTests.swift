import CardPressFormats
import CardPressRendering
import CardPressStore
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ReleasingTests {
    let folder: TemporaryFolder
    /// It holds the card `a`, which shows an imported image as the element `picture`, and the user's `own.png`.
    let store: CardStore
    let picture: Element
    /// The name of the imported image.
    let image: String

    init() throws {
        folder = try TemporaryFolder(["own.png": "x"])
        store = try CardStore(folder: folder.path)
        picture = try store.create(Card(id: "a", elements: [.picture(id: "picture"), .image("own.png")])).elements[0]
        image = try #require(picture.imagePath)
    }

    @Test func onlyImportedImagesAreDeletedWithTheirCard() throws {
        try store.delete(id: "a")
        #expect(folder.list() == ["own.png"])
        #expect(try folder.text(ledger).isEmpty)
    }

    @Test func anImageStaysUntilTheLastCardLetsGo() throws {
        try store.create(Card(id: "b", elements: [picture]))
        try store.delete(id: "a")
        #expect(Set(folder.list()) == ["b.json", "own.png", image])
        #expect(try makeEngine().check(store.card(id: "b"), options: RenderOptions()).isEmpty)

        try CardStore(folder: folder.path).remove(element: "picture", fromCard: "b")
        #expect(folder.list() == ["b.json", "own.png"])
    }

    @Test func anImageThatIsReplacedIsDeleted() throws {
        try store.update(.shape(id: "picture"), inCard: "a")
        #expect(folder.pngFiles == ["own.png"])
    }

    @Test func theImageOfABackIsDeleted() throws {
        var card = Card(id: "b")
        card.back = .card(Card(elements: [try .picture()]))
        try store.create(card)
        try store.delete(id: "b")
        #expect(Set(folder.pngFiles) == ["own.png", image])
    }

    @Test(arguments: [
        ("cards.csv", true), ("cards.tsv", true), ("anki.txt", true), ("deck.jsonl", true), ("broken.json", true),
        ("notes.md", false),
    ])
    func aTableOrDeckThatMentionsAnImageKeepsIt(file: String, keeps: Bool) throws {
        // A template may add the extension.
        try folder.write(file, image.dropLast(".png".count).utf8)
        try store.delete(id: "a")
        #expect(folder.pngFiles.contains(image) == keeps)
    }

    @Test func aTableInUTF16KeepsIt() throws {
        try folder.write("cards.csv", [0xFF, 0xFE] + image.utf8.flatMap { [$0, 0] })
        try store.delete(id: "a")
        #expect(folder.pngFiles.contains(image))
    }

    @Test func aCardThatShowsItThroughALinkKeepsIt() throws {
        try folder.link("alias.png", to: image)
        try store.create(Card(id: "b", elements: [.image("alias.png")]))
        try store.delete(id: "a")
        #expect(folder.pngFiles.contains(image))
    }

    @Test func aBackInAnotherFolderKeepsIt() throws {
        try folder.write("backs/back.json", #"{"elements": [{"image": "../\#(image)"}]}"#.utf8)
        var card = Card(id: "b")
        card.back = .file("backs/back.json")
        try store.create(card)
        try store.delete(id: "a")
        #expect(folder.pngFiles.contains(image))
    }

    @Test func theLedgerCannotLeadOutOfTheFolder() throws {
        try folder.write("inner/" + ledger, "../own.png\n".utf8)
        let inner = try CardStore(folder: folder["inner"])
        try inner.create(Card(id: "b", elements: [.image("../own.png")]))
        try inner.delete(id: "b")
        #expect(folder.pngFiles.contains("own.png"))
    }
}
