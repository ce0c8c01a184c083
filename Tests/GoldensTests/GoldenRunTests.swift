import CardPressBatch
import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import CardPressTextFormats
import Testing

struct GoldenRunTests {
    private let folder: TemporaryFolder
    private var testing = GoldenOptions()

    init() throws {
        folder = try TemporaryFolder()
    }

    /// A card with a gem of that colour in its middle.
    private func writeCard(_ name: String, gem color: String = "red", keys: String = "") throws {
        let gem = #"{"id": "gem", "color": "\#(color)", "transform": {"size": [10, 10]}}"#
        let card = #"{\#(keys) "size": [40, 40], "backgroundColor": "white", "elements": [\#(gem)]}"#
        try folder.write("deck/\(name).json", card.utf8)
    }

    @discardableResult
    private func run(
        _ selection: Deck.Options = Deck.Options(), updates: Bool = false, options: RenderOptions = RenderOptions()
    ) throws -> GoldenResults {
        var deck = try Deck(paths: [folder["deck"]])
        deck.options = selection
        var testing = testing
        testing.updates = updates
        let job = DeckJob.test(goldens: folder["goldens"], options: testing)
        return try job.run(deck, engine: makeEngine(), options: options) { _ in }
    }

    private func onlyResult(updates: Bool = false) throws -> GoldenResult {
        let results = try run(updates: updates).pictures
        try #require(results.count == 1)
        return results[0]
    }

    @Test func eachSideOfEachCardHasAResultInOrder() throws {
        try writeCard("a", keys: #""back": {"backgroundColor": "blue"},"#)
        try writeCard("b")
        #expect(try run().pictures.map(\.name) == ["a.png", "a-back.png", "b.png"])
    }

    @Test func eachSideIsRecordedAsItsOwnGolden() throws {
        try writeCard("a", keys: #""back": {"backgroundColor": "blue"},"#)
        try run(updates: true)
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
        try run(updates: true, options: options)
        let recorded = try folder.read("goldens/a.png")

        #expect(try onlyResult(updates: true).message == "no pixel differs")
        #expect(try folder.read("goldens/a.png") == recorded)
    }

    @Test func aChangeIsNamedForPeopleAndPrograms() throws {
        try writeCard("a")
        try run(updates: true)
        try writeCard("a", gem: "blue")
        let result = try onlyResult()
        #expect(!result.isMatch)
        #expect(result.message == #"100 pixels differ: shape "gem": color #ff0000 → #0000ff"#)
        #expect(JSON(.object(result.members))["name"]?.text == "a.png")
        #expect(JSON(.object(result.members))["status"]?.text == "changed")
        #expect(JSON(.object(result.members))["elements"]?.items?.map(\.text) == [#"shape "gem""#])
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

    @Test func aRunWithNoCardsHasAResultThatFails() throws {
        try folder.write("deck/notes.txt", [])
        let result = try onlyResult()
        #expect(result.name == "no cards")
        #expect(!result.isMatch)
        #expect(result.message.contains("there are no cards in "))
    }

    @Test func straysArePicturesThatNoCardHasEvenIfItIsNotSelected() throws {
        try writeCard("a")
        try writeCard("b")
        #expect(try run().unused.remaining.isEmpty)

        for name in ["a.png", "b.png", "old.png", "notes.txt"] {
            try folder.write("goldens/" + name, [])
        }
        var selection = Deck.Options()
        selection.only = ["a"]
        #expect(try run(selection).unused.remaining == ["old.png"])
    }

    @Test(arguments: [false, true])
    mutating func theReportHasTheEarlierGoldenTheNewPictureAndTheirDifference(updates: Bool) throws {
        try writeCard("a", gem: "black")
        try run(updates: true)
        try writeCard("a", gem: "blue")
        testing.reportFolder = folder["report"]

        #expect(try onlyResult(updates: updates).reportPictures == [.expected, .actual, .difference])
        #expect(folder.list("report") == ["actual", "difference", "expected", "index.html"])
        #expect(try folder.bitmap("report/expected/a.png")[20, 20] == .black)
        #expect(try folder.bitmap("report/actual/a.png")[20, 20] == .blue)
        #expect(try folder.bitmap("report/difference/a.png")[20, 20] == .red)
    }

    @Test mutating func withNoDifferenceTheReportHasOnlyTheActualPicture() throws {
        try writeCard("a")
        testing.reportFolder = folder["report"]
        #expect(try onlyResult(updates: true).reportPictures == [.actual])
        #expect(try onlyResult().reportPictures == [.actual])
        #expect(folder.list("report") == ["actual", "index.html"])
    }

    @Test mutating func theReportShowsADifferenceThatIsWithinTheTolerance() throws {
        try writeCard("a")
        try run(updates: true)
        try writeCard("a", gem: "blue")
        testing.reportFolder = folder["report"]
        testing.tolerance = Tolerance(maxPixels: 100)

        let result = try onlyResult()
        #expect(result.status == .passed)
        #expect(result.reportPictures == ReportPicture.allCases)
    }
}
