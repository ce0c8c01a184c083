import CardPressBatch
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats
import Testing

/// The page of a large deck stays as it is under `watch`, and a script brings what differs from it.
struct LivePageTests {
    private static let names = (0..<400).map { "n\($0)" }

    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder([
            "deck/t.json": #"{"data": "d.csv", "name": "{{n}}", "size": [4, 4], "elements": []}"#
        ])
    }

    private func save(_ names: [String]) throws {
        try OutputFile.write((["n"] + names).joined(separator: "\n"), to: folder["deck/d.csv"])
    }

    private func startWatching() throws -> DeckWatcher {
        try save(Self.names)
        let watcher = try DeckWatcher(folder.deck("deck"), toFolder: folder["out"])
        try watcher.draw()
        return watcher
    }

    /// The name of each item, or else its number.
    private func items(in file: String) throws -> [String] {
        try #require(folder.pageData("out/" + file)["items"]?.items).compactMap { $0["name"]?.text ?? $0.text }
    }

    @Test func aSaveSendsOnlyTheItemsThatThePageLacks() throws {
        let watcher = try startWatching()
        let page = try folder.text("out/index.html")
        try save(["new"] + Self.names.dropFirst())
        try watcher.draw()
        try save(["newer", "new"] + Self.names.dropFirst())
        try watcher.draw()

        #expect(try items(in: "gallery-data.js") == ["newer", "new"] + (1..<400).map(String.init))
        #expect(try folder.pageData("out/gallery-data.js")["base"] == folder.pageData("out/index.html")["version"])
        #expect(try folder.text("out/index.html") == page)
        withExtendedLifetime(watcher) {}
    }

    @Test func thePageIsWrittenAgainWhenMuchHasChanged() throws {
        let watcher = try startWatching()
        let names = Self.names + (0..<60).map { "more\($0)" }
        try save(names)
        try watcher.draw()
        #expect(try items(in: "index.html") == names)
        #expect(try items(in: "gallery-data.js") == names)
    }

    @Test func aPageThatHasGoneIsWrittenAgain() throws {
        let watcher = try startWatching()
        try folder.remove("out/index.html")
        try watcher.draw()
        #expect(try items(in: "index.html") == Self.names)
    }

    @Test(arguments: [false, true]) func thePageCatchesUpAtTheEndUnlessItIsAStrangers(isReplaced: Bool) throws {
        do {
            let watcher = try startWatching()
            try save(Self.names + ["new"])
            try watcher.draw()
            if isReplaced { try folder.write("out/index.html", "mine".utf8) }
            withExtendedLifetime(watcher) {}
        }
        if isReplaced {
            #expect(try folder.text("out/index.html") == "mine")
        } else {
            #expect(try items(in: "index.html") == Self.names + ["new"])
        }
    }
}
