import CardPressFormats
import CardPressModel
import CardPressStore
import CardPressTestSupport
import Testing

/// A store among files that it did not write.
struct FolderTests {
    static let handWritten = """
        {
          "$schema": "s", "mine": [1], "size": "poker", "bleed": "3mm",
          "elements": [{"text": "x", "if": false, "note": "n"}]
        }
        """

    @Test func whatCannotBeReadBackNeverSpoilsAFile() throws {
        let folder = try TemporaryFolder(["a.json": Self.handWritten])
        let store = try CardStore(folder: folder.path)
        var card = try store.card(id: "a")
        card.elements[0].opacity = .nan

        #expect(throws: CardError.self) { try store.update(card) }
        #expect(try folder.text("a.json") == Self.handWritten)
    }

    @Test(arguments: ["{", "[]", #"{"id": "a", "elements": []}"#])
    func aFileThatIsNoCardOfItsOwnIsAProblemAndIsLeftAlone(text: String) throws {
        let folder = try TemporaryFolder(["a.json": Self.handWritten, "bad.json": text, "notes.txt": "{"])
        let store = try CardStore(folder: folder.path)

        #expect(store.problems.map(\.location?.file) == [folder["bad.json"]])
        #expect(try store.cards().map(\.id) == ["a"])
        #expect(try folder.text("bad.json") == text)
    }

    @Test func aMissingFolderIsMade() throws {
        let folder = try TemporaryFolder()
        try CardStore(folder: folder["my/cards"]).create(Card(id: "a"))
        #expect(folder.list("my/cards") == ["a.json"])
    }

    @Test func aFileIsNoFolder() throws {
        let folder = try TemporaryFolder(["cards": ""])
        #expect(throws: CardError.self) { try CardStore(folder: folder["cards"]) }
    }

    @Test func theSavedFormIsFixed() throws {
        let folder = try TemporaryFolder()
        let card = Card(id: "a", size: .poker, background: .color(.white), elements: [try .picture(id: "p")])
        let image = try #require(CardStore(folder: folder.path).create(card).elements[0].imagePath)

        let expected = """
            {
              "id": "a",
              "size": "poker",
              "backgroundColor": "#ffffff",
              "elements": [
                {
                  "id": "p",
                  "image": "\(image)",
                  "transform": {
                    "size": [40, 24]
                  }
                }
              ]
            }

            """
        #expect(try folder.text("a.json") == expected)
        #expect(try folder.text(ledger) == image + "\n")
    }
}
