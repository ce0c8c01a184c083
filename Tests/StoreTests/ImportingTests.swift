import CardPressFormats
import CardPressRendering
import CardPressStore
import CardPressTestCards
import CardPressTestSupport
import Foundation
import Testing

struct ImportingTests {
    let folder: TemporaryFolder
    let store: CardStore
    /// Another folder, which holds `noise.png`.
    let elsewhere: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
        store = try CardStore(folder: folder.path)
        elsewhere = try TemporaryFolder()
        try elsewhere.write("noise.png", Bitmap.noise.png())
    }

    func foreignCard(_ keys: String) throws -> Card {
        try Card(json: "{\(keys)}", folder: elsewhere.path)
    }

    @Test func equalImagesInMemoryBecomeOneFile() throws {
        let png = try Bitmap.noise.png()
        var card = Card(elements: [try .picture(), try .picture()])
        card.icons = [":noise:": Icon(.bytes(png))]
        card.back = .card(Card(elements: [try .picture()]))
        let stored = try store.create(card)

        let name = try #require(folder.pngFiles.first)
        #expect(folder.pngFiles == [name])
        #expect(try folder.read(name) == png)
        #expect(stored.elements.map(\.imagePath) == [name, name])
        #expect(stored.icons == [":noise:": Icon(.file(name))])
    }

    @Test func aCopysExtensionTellsItsFormat() throws {
        let element = Element(.image(ImageElement(.bytes(try sample("turned.webp")))))
        let stored = try store.create(Card(elements: [element]))
        #expect(stored.elements[0].imagePath?.hasSuffix(".webp") == true)
    }

    @Test func whatIsNoImageIsRefusedAndNothingIsWritten() throws {
        let card = Card(elements: [try .picture(), Element(.image(ImageElement(.bytes([1, 2, 3]))))])
        #expect(
            message { try store.create(card) }.contains("an image is not a PNG, JPEG, WebP, HEIC, AVIF or SVG image"))
        #expect(folder.list().isEmpty)
    }

    @Test func copiesAreTakenAwayIfTheCardCannotBeWritten() throws {
        // The folder's path leaves room for an image's name, but not for that of a card with a long id.
        let step = "/" + String(repeating: "d", count: 20)
        let depth = (Int(PATH_MAX) - 100 - folder.path.utf8.count) / step.count
        let deepFolder = String(repeating: step, count: depth)
        let deepStore = try CardStore(folder: folder.path + deepFolder)

        let card = Card(id: String(repeating: "a", count: 200), elements: [try .picture()])
        #expect(message { try deepStore.create(card) }.contains("aaa.json"))
        #expect(folder.list(deepFolder).isEmpty)
    }

    @Test(arguments: [
        #""elements": [{"image": "noise.png"}]"#,
        #""elements": [{"image": "noise.png", "if": false}]"#,
        #""elements": [], "icons": {":noise:": "noise.png"}"#,
        #""elements": [], "back": {"elements": [{"image": "noise.png"}]}"#,
    ])
    func theImagesOfACardFromElsewhereAreCopiedIn(keys: String) throws {
        let id = try #require(store.create(foreignCard(keys)).id)
        let name = try #require(folder.pngFiles.first)
        #expect(try folder.read(name) == elsewhere.read("noise.png"))
        #expect(try folder.text(id + ".json").contains(name))
    }

    @Test func thePathsOfACardMadeInCodeAreTheStores() throws {
        let stored = try store.create(Card(elements: [.image("own.png")]))
        #expect(stored.elements[0].imagePath == "own.png")
        #expect(try store.update(stored).elements[0].imagePath == "own.png")
    }

    @Test(arguments: [
        (#""elements": [], "fonts": ["a.ttf"]"#, "a.ttf"),
        (#""elements": [{"text": "x", "textFont": "a.ttf", "if": false}]"#, "a.ttf"),
        (#""elements": [], "back": "back.json""#, "back.json"),
        (#""elements": [], "back": {"elements": [], "fonts": ["a.ttf"]}"#, "a.ttf"),
        (#""elements": [], "back": "back.json", "fonts": ["a.ttf"]"#, "a.ttf"),
        (#""elements": [{"text": "<img src='noise.png'>", "markup": true}], "fonts": ["a.ttf"]"#, "noise.png"),
    ])
    func aFileThatWouldBeLeftBehindIsNamed(keys: String, name: String) throws {
        let card = try foreignCard(keys)
        #expect(message { try store.create(card) }.contains("comes from \(elsewhere.path) and names \(name) there"))
        #expect(folder.list().isEmpty)
    }

    @Test func anAbsolutePathHoldsInAnyFolder() throws {
        let font = elsewhere["a.ttf"]
        #expect(try store.create(foreignCard(#""elements": [], "fonts": ["\#(font)"]"#)).fonts == [font])
    }
}
