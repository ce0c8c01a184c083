import CardPressBatch
import CardPressGoldens
import CardPressModel
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct GoldenRunTests {
    private let folder: TemporaryFolder
    private var run: GoldenRun

    init() throws {
        folder = try TemporaryFolder()
        run = GoldenRun(folder: folder["goldens"])
    }

    /// A card with a gem of that colour in its middle.
    private func writeCard(_ name: String, gem color: String = "red", keys: String = "") throws {
        let gem = #"{"id": "gem", "color": "\#(color)", "transform": {"size": [10, 10]}}"#
        let card = #"{\#(keys) "size": [40, 40], "backgroundColor": "white", "elements": [\#(gem)]}"#
        try folder.write("deck/\(name).json", card.utf8)
    }

    private func plan(_ selection: Deck.Options = Deck.Options()) throws -> Plan {
        let deck = try OpenDeck(paths: [folder["deck"]])
        return Plan(deck, selection: selection, outputs: run.outputs, jobs: 1)
    }

    @discardableResult
    private func outcomes(updates: Bool = false, options: RenderOptions = RenderOptions()) throws -> [GoldenRun.Outcome]
    {
        var run = run
        run.updates = updates
        return Array(run.run(try plan(), engine: try makeEngine(), options: options))
    }

    private func onlyResult(updates: Bool = false) throws -> GoldenRun.Result {
        let results = try outcomes(updates: updates).flatMap(\.results)
        try #require(results.count == 1)
        return results[0]
    }

    @Test func eachSideOfEachCardHasAResultInOrder() throws {
        try writeCard("a", keys: #""back": {"backgroundColor": "blue"},"#)
        try writeCard("b")
        let outcomes = try outcomes()
        #expect(outcomes.map(\.summary.name) == ["a", "b"])
        #expect(outcomes.map { $0.results.map(\.name) } == [["a.png", "a-back.png"], ["b.png"]])
    }

    @Test func eachSideIsRecordedAsItsOwnGolden() throws {
        try writeCard("a", keys: #""back": {"backgroundColor": "blue"},"#)
        try outcomes(updates: true)
        #expect(try folder.bitmap("goldens/a.png")[20, 20] == .red)
        #expect(try folder.bitmap("goldens/a-back.png")[20, 20] == .blue)
    }

    @Test func onlyAnUpdateWritesGoldens() throws {
        try writeCard("a")
        #expect(try onlyResult().status == .missing)
        #expect(folder.list() == ["deck"])
        #expect(try onlyResult(updates: true).status == .updated)
        #expect(try onlyResult().status == .passed)
    }

    @Test func aGoldenWithOtherCompressionPassesAndIsLeftAlone() throws {
        try writeCard("a")
        var options = RenderOptions()
        options.compression = .small
        options.jobs = 5
        try outcomes(updates: true, options: options)
        let recorded = try folder.read("goldens/a.png")

        #expect(try onlyResult(updates: true).message == "no pixel differs")
        #expect(try folder.read("goldens/a.png") == recorded)
    }

    @Test func aChangeIsNamedForPeopleAndPrograms() throws {
        try writeCard("a")
        try outcomes(updates: true)
        try writeCard("a", gem: "blue")
        let result = try onlyResult()
        #expect(result.isFailure)
        #expect(result.message == #"100 pixels differ: shape "gem": color #ff0000 → #0000ff"#)
        #expect(result.json["name"]?.text == "a.png")
        #expect(result.json["status"]?.text == "changed")
        #expect(result.json["elements"]?.items?.map(\.text) == [#"shape "gem""#])
    }

    @Test func aCardThatCannotBeDrawnIsOneErrorAndUpdatesNothing() throws {
        try folder.write("deck/cut.png", Bitmap.noise.png().prefix(200))
        try writeCard("a", keys: #""back": {"elements": [{"image": "cut.png"}]},"#)
        let result = try onlyResult(updates: true)
        #expect(result.name == "a.png")
        #expect(result.status == .error)
        #expect(result.message.contains("cut.png"))
        #expect(folder.list("goldens").isEmpty)
    }

    @Test func aRunWithNoCardsHasAResultThatFails() {
        let result = GoldenRun.Result(problem: Diagnostic(.error, .noCards, "there are no cards in deck"))
        #expect(result.name == "no cards")
        #expect(result.isFailure)
        #expect(result.message.contains("there are no cards in deck"))
    }

    @Test func straysArePicturesThatNoCardHasEvenIfItIsNotSelected() throws {
        try writeCard("a")
        try writeCard("b")
        #expect(try run.strays(plan()).isEmpty)

        for name in ["a.png", "b.png", "old.png", "notes.txt"] {
            try folder.write("goldens/" + name, [])
        }
        var selection = Deck.Options()
        selection.only = ["a"]
        #expect(try run.strays(plan(selection)) == ["old.png"])
    }

    @Test(arguments: [false, true])
    mutating func theReportHasTheEarlierGoldenTheNewPictureAndTheirDifference(updates: Bool) throws {
        try writeCard("a", gem: "black")
        try outcomes(updates: true)
        try writeCard("a", gem: "blue")
        run.reportFolder = folder["report"]

        #expect(try onlyResult(updates: updates).pictures == [.expected, .actual, .difference])
        #expect(folder.list("report") == ["actual", "difference", "expected"])
        #expect(try folder.bitmap("report/expected/a.png")[20, 20] == .black)
        #expect(try folder.bitmap("report/actual/a.png")[20, 20] == .blue)
        #expect(try folder.bitmap("report/difference/a.png")[20, 20] == .red)
    }

    @Test mutating func withNoDifferenceTheReportHasOnlyTheActualPicture() throws {
        try writeCard("a")
        run.reportFolder = folder["report"]
        #expect(try onlyResult(updates: true).pictures == [.actual])
        #expect(try onlyResult().pictures == [.actual])
        #expect(folder.list("report") == ["actual"])
    }

    @Test mutating func theReportShowsADifferenceThatIsWithinTheTolerance() throws {
        try writeCard("a")
        try outcomes(updates: true)
        try writeCard("a", gem: "blue")
        run.reportFolder = folder["report"]
        run.tolerance = Tolerance(maxPixels: 100)

        let result = try onlyResult()
        #expect(result.status == .passed)
        #expect(result.pictures == ReportPicture.allCases)
    }
}
