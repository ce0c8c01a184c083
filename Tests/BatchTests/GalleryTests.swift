import CardPressBatch
import CardPressModel
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats
import Testing

struct GalleryTests {
    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder()
    }

    private func writeCard(_ name: String = "a", keys: String = #""backgroundColor": "red""#) throws {
        try folder.write("deck/\(name).json", #"{"size": [10, 10], \#(keys)}"#.utf8)
    }

    /// Renders the deck with a gallery, and returns what the page has of its first card.
    @discardableResult
    private func render(isLive: Bool = false) throws -> JSON {
        let deck = try folder.deck("deck")
        if isLive {
            try DeckWatcher(deck, toFolder: folder["out"]).draw()
        } else {
            let job = DeckJob.write(to: .folder(folder["out"]), options: WriteOptions(writesGallery: true))
            _ = try job.run(deck, engine: makeEngine(), options: RenderOptions()) { _ in }
        }
        return try #require(folder.pageData("out/index.html")["items"]?.items?.first)
    }

    @Test func aCardHasItsNameTagsAndSides() throws {
        try writeCard(keys: #""name": "Fox", "tags": ["rare"], "elements": [], "back": {"backgroundColor": "red"}"#)
        let item = try render()
        #expect(item["name"]?.text == "Fox")
        #expect(item["key"]?.text == "a")
        #expect(item["tags"]?.texts == ["rare"])
        #expect(item["failed"]?.text == "false")
        #expect(item.links == ["a.png", "a-back.png"])
        #expect(folder.list("out") == ["a-back.png", "a.png", "index.html"])
    }

    @Test func aFailedCardHasItsMessagesAndItsLastPicture() throws {
        try writeCard()
        try render()
        try writeCard(keys: #""elements": [{"image": "lost.png"}]"#)
        let item = try render()
        #expect(item["failed"]?.text == "true")
        #expect(item["messages"]?.texts?.first?.contains("lost.png") == true)
        #expect(item.links == ["a.png"])
    }

    @Test(arguments: [("a #1 50%", "a%20%231%2050%25.png"), ("~x", "~x.png"), ("~", "~.png"), ("é", "%C3%A9.png")])
    func aLinkLeadsToTheFileBesideThePage(name: String, link: String) throws {
        try writeCard(name)
        #expect(try render().links == [link])
    }

    @Test func usersTextStaysText() throws {
        try writeCard(keys: #""name": "</script>&", "elements": []"#)
        #expect(try render()["name"]?.text == "</script>&")
        #expect(try folder.text("out/index.html").ranges(of: "</script>").count == 1)
    }

    @Test func aLiveGalleryNamesAScriptThatHasTheSameData() throws {
        try writeCard()
        let watcher = try DeckWatcher(folder.deck("deck"), toFolder: folder["out"])
        try watcher.draw()
        let page = try folder.pageData("out/index.html")
        let polled = try folder.text("out/" + #require(page["live"]?.text))
        #expect(polled == "announce(\"\(page["version"]?.text ?? "")\", \"gallery-data.js\");\n")
        #expect(try folder.pageData("out/gallery-data.js")["items"]?.items?.count == 1)

        try folder.remove("deck")
        #expect(throws: CardError.self) { try watcher.draw() }
        let later = try folder.pageData("out/gallery-data.js")
        #expect(later["notes"]?.texts?.first?.contains("no such file or folder") == true)
        #expect(later["items"]?.items?.count == 1)
        #expect(try folder.text("out/gallery-version.js") != polled)
    }

    @Test func aCardHasItsCopiesAndThePlacesOfItsElements() throws {
        let text = #"{"id": "a\tb", "text": "i", "fontSize": 5, "transform": {"size": [8, 8], "offset": [1, 0]}}"#
        try writeCard(keys: "\"count\": 3, \"elements\": [\n\(text)]")
        let item = try render()
        #expect(item["copies"]?.text == "3")

        let fields = try #require(item["pictures"]?.items?.first?["elements"]?.text).split(separator: "\t")
        #expect(fields.count == 4)
        #expect([fields[0], fields[2]] == ["6 5 8 8 0", "set at 5 px (1.2 pt)"])
        #expect(fields[3].hasSuffix("deck/a.json:2"))
    }

    @Test func aLiveLinkChangesWithItsPicture() throws {
        try writeCard()
        let first = try #require(render(isLive: true).links?.first)
        try writeCard(keys: #""backgroundColor": "blue""#)
        let second = try #require(render(isLive: true).links?.first)
        #expect(first.hasPrefix("a.png?"))
        #expect(second != first)
    }
}

extension JSON {
    /// Those of a card's pictures.
    fileprivate var links: [String]? { self["pictures"]?.items?.compactMap { $0["link"]?.text } }
}
