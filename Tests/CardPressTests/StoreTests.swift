import CardPress
import Store
import Testing

struct StoreTests {
    let picture = Element(.image(ImageElement(.bytes(PixelTests.noise.png))), transform: Transform(size: [40, 24]))
    static let appCard =
        #"{"id": "A", "backgroundColor": [1.1, 0.8, 0, 1], "imageElements": [{"imageFilename": "OWN", "frame": 9, "transform": {"size": [5, 5], "rotation": {"degrees": 1}, "offset": [1, 2]}}], "textElements": [{"text": "Hi", "textColor": [0, 0, 1, 1], "textFont": "Gill Sans", "transform": {"size": [5, 5], "rotation": {"degrees": 0}, "offset": [0, 0]}}]}"#

    @Test func cardsAndElementsAreEditedById() throws {
        let box = try Sandbox()
        let store = try CardStore(folder: box.path)
        var card = try store.create(Card(id: "../a", elements: [Element(.text(TextElement("one")), id: "one")]))
        card.tags = ["Red"]
        try store.update(card)
        let two = try store.add(Element(.shape(ShapeElement())), toCard: "../a")
        try store.move(element: two, inCard: "../a", to: 0)
        #expect(try CardStore(folder: box.path).cards(tagged: "red").map { $0.elements.map(\.id) } == [[two, "one"]])
        try store.remove(element: "one", fromCard: "../a")
        #expect(try store.card(id: "../a").elements.count == 1 && store.cards(tagged: "blue").isEmpty)
        #expect(
            message { try store.create(card) }.contains("already")
                && message { try store.move(element: two, inCard: "../a", to: 5) }.contains("no place"))
        try store.delete(id: "../a")
        #expect(box.list().isEmpty)
    }

    @Test func savingKeepsEveryKeyAndNeverSpoilsAFile() throws {
        let box = try Sandbox([
            "a.json":
                #"{"$schema": "s", "mine": [1], "size": "poker", "bleed": "3mm", "elements": [{"text": "x", "if": false, "note": "n"}]}"#,
            "bad.json": "{",
        ])
        let store = try CardStore(folder: box.path)
        var card = try store.update(store.card(id: "a"))
        let saved = try box.text("a.json")
        #expect(
            [#""$schema": "s""#, #""mine": [1]"#, #""poker""#, #""3mm""#, #""if": false"#, #""note": "n""#].allSatisfy(
                saved.contains) && store.problems.count == 1)
        card.elements[0].opacity = .nan
        #expect(throws: CardError.self) { try store.update(card) }
        #expect(try box.text("a.json") == saved)
    }

    @Test func onlyImportedImagesThatNoCardShowsAreDeleted() throws {
        let box = try Sandbox(["own.png": "x"])
        let store = try CardStore(folder: box.path)
        let first = try store.create(Card(id: "a", elements: [picture, Element(.image(ImageElement("own.png")))]))
        try store.create(Card(id: "b", elements: [first.elements[0]]))
        try store.delete(id: "a")
        #expect(try box.list().count == 3 && renderer.check(store.card(id: "b")).isEmpty)
        try CardStore(folder: box.path).remove(element: first.elements[0].id!, fromCard: "b")
        #expect(box.list() == ["b.json", "own.png"])
    }

    @Test func theAppsFolderStaysTheApps() throws {
        let box = try Sandbox(["A.rwcard": Self.appCard, "A": "thumbnail"])
        let store = try CardStore(folder: box.path)
        let card = try store.card(id: "A")
        #expect(try store.update(card) == card && box.text("A.rwcard").contains("imageElements"))
        try store.add(picture, toCard: "A")
        var shaded = try store.card(id: "A")
        #expect(shaded.elements.map(\.kind.rawValue) == ["image", "image", "text"])
        shaded.elements[1].shadow = Shadow()
        #expect(message { try store.update(shaded) }.contains("cannot hold these values of elements[1].shadow"))
        #expect(
            message { try store.addFlashcard(prompt: "a", answer: "b") }.contains("cannot hold")
                && box.list().count == 3)
    }

    @Test func flashcardsAreTrimmedAndNeverBlank() throws {
        let box = try Sandbox()
        let store = try CardStore(folder: box.path)
        let card = try store.addFlashcard(prompt: " uno\n", answer: " one ", tags: ["es"])
        #expect(
            try card.name == "uno" && card.jsonText.contains(#""text": "one""#)
                && box.run("cardpress check . --strict").status == 0)
        #expect(message { try store.addFlashcard(prompt: "a", answer: " \n") }.contains("the answer is blank"))
        try store.delete(id: card.id!)
        #expect(try store.cards().isEmpty)
    }
}
