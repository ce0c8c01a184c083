import CardPressBatch
import CardPressGoldens
import CardPressModel
import CardPressPages
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ReportTests {
    @Test func failuresComeFirstThenUpdatesThenMatches() throws {
        let folder = try TemporaryFolder()
        let statuses: [GoldenCheck.Status] = [.passed, .updated, .missing, .error, .changed]
        let results = statuses.map { GoldenRun.Result(name: "a.png", status: $0, message: "") }
        try Pages.writeReport(Findings(results: results), in: folder["new/report"])

        let items = try #require(folder.pageData("new/report/index.html")["items"]?.items)
        #expect(items.map { $0["status"]?.text } == ["missing", "error", "changed", "updated", "passed"])
        #expect(items.map { $0["failed"]?.text } == ["true", "true", "true", "false", "false"])
    }

    @Test(arguments: ["</script>&", "<!--<script>", #"");\"#])
    func usersTextStaysText(text: String) throws {
        let folder = try TemporaryFolder()
        let result = GoldenRun.Result(name: text, status: .changed, message: text)
        var findings = Findings(results: [result])
        findings.unusedGoldens = [text]
        try Pages.writeReport(findings, in: folder.path)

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
        var run = GoldenRun(folder: folder["goldens"])
        run.reportFolder = folder["report"]
        let plan = Plan(try OpenDeck(paths: [folder.path]), jobs: 1)
        let results = run.run(plan, engine: try makeEngine(), options: RenderOptions()).flatMap(\.results)
        try Pages.writeReport(Findings(results: results), in: folder["report"])

        #expect(folder.list("report") == ["actual", "difference", "expected", "index.html"])
        let item = try #require(folder.pageData("report/index.html")["items"]?.items?.first)
        #expect(item["expected"]?.text == "expected/a%20%231.png")
        #expect(item["actual"]?.text == "actual/a%20%231.png")
        #expect(item["difference"]?.text == "difference/a%20%231.png")
        #expect(item["bounds"]?.texts == ["0", "0", "40", "24"])
    }

    @Test func failuresAreGroupedByTheChangeThatTheyShare() throws {
        let folder = try TemporaryFolder()
        var run = GoldenRun(folder: folder["goldens"])
        func results(colors: [String]) throws -> [GoldenRun.Result] {
            let cards = colors.map { #"{"size": [9, 9], "elements": [{"id": "gem", "color": "\#($0)"}]}"# }
            try folder.write("a.json", "[\(cards.joined(separator: ","))]".utf8)
            let plan = Plan(try OpenDeck(paths: [folder["a.json"]]), jobs: 1)
            return run.run(plan, engine: try makeEngine(), options: RenderOptions()).flatMap(\.results)
        }
        run.updates = true
        _ = try results(colors: ["red", "red", "red", "red", "red"])
        run.updates = false
        let findings = Findings(results: try results(colors: ["red", "blue", "blue", "blue", "lime"]))
        try Pages.writeReport(findings, in: folder["report"])

        let items = try #require(folder.pageData("report/index.html")["items"]?.items)
        let shared = #"shape "gem": color #ff0000 → #0000ff, on 3 cards"#
        #expect(items.map { $0["group"]?.text } == ["Failed", shared, shared, shared, "Passed"])
        #expect(items[0]["changes"]?.items?.first?["actual"]?.texts == ["0", "0", "9", "9", "0"])
    }
}
