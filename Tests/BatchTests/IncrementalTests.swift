import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct IncrementalTests {
    static let fronts = ["A.png", "B.png", "C.png", "D.png", "E.png"]
    static let backs = ["A-back.png", "B-back.png", "C-back.png", "D-back.png", "E-back.png"]

    let folder: TemporaryFolder
    let red = Bitmap(4, 4) { _, _ in .red }

    init() throws {
        folder = try .deck()
        try folder.export("deck", isIncremental: true)
    }

    /// Runs again, and holds the result against a fresh run.
    func redrawn(_ input: String = "deck", options: RenderOptions = RenderOptions()) throws -> [String] {
        let written = try folder.export(input, options: options, isIncremental: true).written
        try folder.export(input, to: "fresh", options: options)
        for (name, bytes) in try folder.contents(of: "fresh") {
            #expect(try folder.read("out/" + name) == bytes)
        }
        return written
    }

    @Test func nothingIsDrawnIfOnlyTheTimeOfAFileChanged() throws {
        try folder.write("deck/p.png", Bitmap.noise.png())
        #expect(try redrawn() == [])
    }

    @Test func aChangedRowRedrawsItsCard() throws {
        try folder.write("deck/d.csv", "n,t\nA,x\nB,z\nC,x\nD,y\nE,x".utf8)
        #expect(try redrawn() == ["B.png", "B-back.png"])
    }

    @Test func aNewRowAtTheTopRedrawsNoOther() throws {
        try folder.write("deck/d.csv", "n,t\nNew,x\nA,x\nB,y\nC,x\nD,y\nE,x".utf8)
        #expect(try redrawn() == ["New.png", "New-back.png"])
    }

    @Test func aPictureThatIsMissingOrWasChangedIsRedrawn() throws {
        try folder.remove("out/C.png")
        try folder.write("out/D.png", [0])
        #expect(try redrawn() == ["C.png", "D.png"])
    }

    @Test func aChangedImageRedrawsTheSidesThatShowIt() throws {
        try folder.write("deck/p.png", red.png())
        #expect(try redrawn() == Self.fronts)
    }

    @Test func aChangedBackRedrawsTheBacks() throws {
        try folder.write("deck/back.json", blankCard.utf8)
        #expect(try redrawn() == Self.backs)
    }

    @Test func otherOptionsRedrawEverything() throws {
        var options = RenderOptions()
        options.size = .scale(2)
        #expect(try redrawn(options: options).count == 10)
        #expect(try redrawn().count == 10)
    }

    @Test func aDamagedJournalIsPassedOver() throws {
        try folder.write("out/.cardpress-journal", folder.read("out/.cardpress-journal").dropLast(5))
        #expect(try redrawn().count == 1)
        #expect(try redrawn() == [])
    }

    @Test func aWarningIsGivenEveryTime() throws {
        try folder.write("w.json", #"{"size": [50, 50], "elements": [{"text": "a", "textFont": "Nope"}]}"#.utf8)
        try folder.export("w.json", isIncremental: true)
        let again = try folder.export("w.json", isIncremental: true)
        #expect(again.written == [])
        #expect(again.map(\.diagnostics.count) == [1])
    }

    @Test func anImageThatALookupNamesIsFollowed() throws {
        let keys = #""lookups": {"art": {"Fox": {"image": "deck/p.png"}}}, "elements": ["{{n | art}}"]"#
        try writeFoxTemplate(keys)
        try folder.export("t.json", isIncremental: true)
        try folder.write("deck/p.png", red.png())
        #expect(try redrawn("t.json") == ["Fox.png"])
    }

    @Test func aFontIsFollowedHoweverItsKeyIsSpelled() throws {
        try folder.write("f.ttf", sample("block.ttf"))
        try writeFoxTemplate(#""elements": [{"text": "A", "text_font": "f.ttf"}]"#)
        try folder.export("t.json", isIncremental: true)
        try folder.write("f.ttf", sample("../../Fonts/Cabin-Bold.otf"))
        #expect(try redrawn("t.json") == ["Fox.png"])
    }

    private func writeFoxTemplate(_ keys: String) throws {
        try folder.write("fox.csv", "n\nFox".utf8)
        try folder.write("t.json", #"{"data": "fox.csv", "name": "{{n}}", "size": [50, 50], \#(keys)}"#.utf8)
    }

    @Test func anImageThatIsReplacedDuringARunAndThenRestoredLeavesNoWrongPicture() throws {
        var options = RenderOptions()
        options.jobs = 1
        options.size = .scale(2)
        try folder.export("deck", options: options, isIncremental: true) { card in
            if card.name == "B" { try folder.write("deck/p.png", red.png()) }
        }
        try folder.write("deck/p.png", Bitmap.noise.png())
        #expect(try redrawn(options: options) == ["C.png", "D.png", "E.png"])
    }
}
