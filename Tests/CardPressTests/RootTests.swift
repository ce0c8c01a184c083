import CardPress
import CardPressTestSupport
import Testing

/// `Options.root` is the folder `in`.
struct RootTests {
    private let folder: TemporaryFolder
    private let renderer: Renderer

    init() throws {
        let plain = #"{"size": [8, 8], "elements": []}"#
        folder = try TemporaryFolder([
            "in/data.json": #"{"size": [8, 8], "elements": [], "data": "../d.csv"}"#,
            "in/back.json": #"{"size": [8, 8], "elements": [], "back": "../b.json"}"#,
            "d.csv": "a\n1", "b.json": plain, "own/a.json": plain,
        ])
        var options = Renderer.Options()
        options.root = folder["in"]
        renderer = try Renderer(options: options)
    }

    private func messages(_ deck: Deck, _ renderer: Renderer) -> [String] {
        renderer.render(deck).flatMap(\.diagnostics).map(\.message)
    }

    @Test func theBackOfACardThatIsAValueIsConfined() throws {
        let deck = Deck([try Card(contentsOfFile: folder["in/back.json"])])
        #expect(messages(deck, renderer) == ["the back \(folder["in/../b.json"]) is outside the root folder"])
        #expect(try messages(deck, Renderer()) == [])
    }

    @Test(arguments: ["in/data.json", "in/back.json"])
    func whatTheFilesOfADeckNameIsConfined(name: String) throws {
        let deck = try Deck(paths: [folder[name]])
        #expect(try messages(deck, Renderer()) == [])
        #expect(messages(deck, renderer).map { $0.hasSuffix("is outside the root folder") } == [true])
    }

    @Test func whatTheCallerNamesIsNot() throws {
        #expect(try messages(Deck(paths: [folder["own"], folder["b.json"]]), renderer) == [])
        #expect(try messages(Deck(paths: [folder["in/data.json"]], data: folder["d.csv"]), renderer) == [])
    }

    @Test func aLinkInAFolderThatTheCallerNamesIs() throws {
        try folder.link("own/link.json", to: "../b.json")
        let expected = ["\(folder["own/link.json"]) leads outside the root folder"]
        #expect(try messages(Deck(paths: [folder["own"]]), renderer) == expected)
    }
}
