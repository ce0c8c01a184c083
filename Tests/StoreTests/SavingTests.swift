import CardPressFormats
import CardPressStore
import CardPressTestSupport
import Foundation
import Testing

/// Saving changes only what was changed.
struct SavingTests {
    private static let written = """
        // The teal is the club's own.
        {
          "$schema": "s", "mine": [1], "Size": "63x88mm",
          "background_color": "teal", // see above
          "styles": { "big": { "fontSize": "20pt", "textColor": "hsl(0, 0%, 100%)" } },
          "elements": [
            /* the name */ { "text": "Ada", "style": "big" },
            // Shown on request.
            { "image": "a.png", "if": false, "transform": { "size": { "x": 1.5, "y": "auto" } } },
          ]
        }
        """

    private func saved(_ text: String = written, after change: (CardStore) throws -> Void) throws -> String {
        let folder = try TemporaryFolder(["a.json": text])
        try change(CardStore(folder: URL(filePath: folder.path)))
        return try folder.text("a.json")
    }

    @Test func aCardThatIsNotChangedKeepsEveryByte() throws {
        #expect(try saved { try $0.update($0.card(id: "a")) } == Self.written)
    }

    @Test(arguments: ["\n", "\r\n"]) func aTextThatIsChangedIsAllThatDiffers(lineBreak: String) throws {
        let text = Self.written.replacing("\n", with: lineBreak)
        let after = try saved(text) { try $0.update($0.card(id: "a").with(\.elements[0].text, "Bo")) }
        #expect(after == text.replacing("Ada", with: "Bo"))
    }

    @Test func aCardThatWentThroughCodableKeepsTheFilesComments() throws {
        let after = try saved { store in
            let copy = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(store.card(id: "a")))
            try store.update(copy.with(\.elements[0].text, "Bo"))
        }
        #expect(after == Self.written.replacing("Ada", with: "Bo"))
    }

    @Test func elementsThatMoveTakeTheirCommentsAndHaveTheirIDsWritten() throws {
        let after = try saved { try $0.move(element: "element-1", inCard: "a", to: 1) }
        let expected = """
              "elements": [
                // Shown on request.
                { "image": "a.png", "if": false, "transform": { "size": { "x": 1.5, "y": "auto" } }, "id": "element-2" },
                /* the name */ { "text": "Ada", "style": "big", "id": "element-1" },
              ]
            }
            """
        #expect(after.hasSuffix(expected))
    }

    @Test func aCardThatIsSavedTwiceLeavesEachCommentWithItsElement() throws {
        let lines = ["a", "b", "c"].map { #"{"id": "\#($0)", "text": "\#($0)"}, // about \#($0)"# + "\n" }
        let after = try saved("{\"elements\": [\n\(lines.joined())]}") { store in
            var card = try store.card(id: "a")
            card.elements.removeFirst()
            try store.update(card)
            card.elements[1].text = "d"
            try store.update(card)
        }
        #expect(after == "{\"elements\": [\n\(lines[1])\(lines[2].replacing(#""c"}"#, with: #""d"}"#))]}")
    }

    @Test(arguments: [
        #""id": null, "elements": [null, {"text": ""}]"#,
        #""elements": [{"id": 1, "text": ""}, {"id": 1, "text": ""}]"#,
    ])
    func whatASaveWouldTidyStaysWhileNothingChanges(keys: String) throws {
        #expect(try saved("{\(keys)}") { try $0.update($0.card(id: "a")) } == "{\(keys)}")
    }

    @Test func anImageThatWasTypedAsADataAddressStaysOne() throws {
        let text = #"{"name": "x", "elements": [{"image": "data:image/svg+xml,<svg/>"}]}"#
        let after = try saved(text) { try $0.update($0.card(id: "a").with(\.name, "y")) }
        #expect(after == text.replacing(#""x""#, with: #""y""#))
    }

    @Test func aNewCardKeepsTheCommentsThatItWasReadWith() throws {
        let folder = try TemporaryFolder()
        let text = #"{"id": "b", /* none yet */ "elements": []}"#
        try CardStore(folder: folder.path).create(Card(json: text))
        #expect(try folder.text("b.json") == text)
    }

    @Test func aPlaceholderForAWholeValueOutlivesOtherChanges() throws {
        let text =
            #"{"variables": {"a": []}, "name": "x", "icons": "{{a}}", "elements": [{"elements": "{{a}}"}, "{{a}}"]}"#
        let after = try saved(text) { try $0.update($0.card(id: "a").with(\.name, "y")) }
        #expect(after == text.replacing(#""x""#, with: #""y""#))
    }

    @Test func anAppsFileKeepsAllThatIsNotChanged() throws {
        let text = """
            {"backgroundColor": "navy", "imageElements": [{"imageFilename": "none", "frameIndex": 2}],
             "textElements": [{"text": "Hi", "opacity": 0, "transform": {"mine": 1, "offset": [1, 2]}}]}
            """
        let after = try saved(text) { store in
            try store.update(
                store.card(id: "a").with(\.elements[1].text, "Ho").with(\.elements[1].transform.offset.y, 3))
        }
        #expect(after == text.replacing("Hi", with: "Ho").replacing("[1, 2]", with: "[1, 3]"))
    }
}
