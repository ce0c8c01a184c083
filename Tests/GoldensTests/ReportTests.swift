import CardPressBatch
import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ReportTests {
    private func run(_ input: String, in folder: TemporaryFolder, updates: Bool = false) throws {
        var options = GoldenOptions(updates: updates)
        options.reportFolder = folder["report"]
        let job = DeckJob.test(goldens: folder["goldens"], options: options)
        _ = try job.run(Deck(paths: [input]), engine: makeEngine(), options: RenderOptions()) { _ in }
    }

    @Test func failuresComeFirstThenUpdatesThenMatches() throws {
        let folder = try TemporaryFolder()
        let statuses: [GoldenResult.Status] = [.passed, .updated, .missing, .error, .changed]
        let results = statuses.map { GoldenResult(name: "a.png", status: $0, message: "") }
        try ReportPage.write(GoldenResults(results), in: folder["new/report"])

        let items = try #require(folder.pageData("new/report/index.html")["items"]?.items)
        #expect(items.map { $0["status"]?.text } == ["missing", "error", "changed", "updated", "passed"])
        #expect(items.map { $0["failed"]?.text } == ["true", "true", "true", "false", "false"])
    }

    @Test(arguments: ["</script>&", "<!--<script>", #"");\"#])
    func usersTextStaysText(text: String) throws {
        let folder = try TemporaryFolder()
        let result = GoldenResult(name: text, status: .changed, message: text)
        var findings = GoldenResults([result])
        findings.unused = UnusedPictures([text])
        try ReportPage.write(findings, in: folder.path)

        let page = try folder.text("index.html")
        #expect(page.ranges(of: "<script>").count == 1)
        #expect(page.ranges(of: "</script>").count == 1)

        let data = try folder.pageData("index.html")
        #expect(data["unused"]?.texts == [text])
        #expect(data["items"]?.items?.first?["name"]?.text == text)
        #expect(data["items"]?.items?.first?["message"]?.text == text)
    }

    @Test func aChangedCardLinksToItsThreePictures() throws {
        let folder = try TemporaryFolder(["a #1.json": #"{"size": [40, 24], "backgroundColor": "red"}"#])
        try folder.write("goldens/a #1.png", Bitmap.noise.png())
        try run(folder.path, in: folder)

        #expect(folder.list("report") == ["actual", "difference", "expected", "index.html"])
        let item = try #require(folder.pageData("report/index.html")["items"]?.items?.first)
        #expect(item["expected"]?.text == "expected/a%20%231.png")
        #expect(item["actual"]?.text == "actual/a%20%231.png")
        #expect(item["difference"]?.text == "difference/a%20%231.png")
        #expect(item["bounds"]?.texts == ["0", "0", "40", "24"])
    }

    @Test func failuresAreGroupedByTheChangeThatTheyShare() throws {
        let folder = try TemporaryFolder()
        for (colors, updates) in [("red red red red red", true), ("red blue blue blue lime", false)] {
            let cards = colors.split(separator: " ").map {
                #"{"size": [9, 9], "elements": [{"id": "gem", "color": "\#($0)"}]}"#
            }
            try folder.write("a.json", "[\(cards.joined(separator: ","))]".utf8)
            try run(folder["a.json"], in: folder, updates: updates)
        }

        let items = try #require(folder.pageData("report/index.html")["items"]?.items)
        let shared = #"shape "gem": color #ff0000 → #0000ff, on 3 cards"#
        #expect(items.map { $0["group"]?.text } == ["Failed", shared, shared, shared, "Passed"])
        #expect(items[0]["changes"]?.items?.first?["actual"]?.texts == ["0", "0", "9", "9", "0"])
    }
}
