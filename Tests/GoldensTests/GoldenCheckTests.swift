import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct GoldenCheckTests {
    /// What lies at the golden's path.
    enum Recorded: CaseIterable {
        case nothing
        case cutShort
        case otherColor
        case otherSize
    }

    private let folder: TemporaryFolder
    private let white: [UInt8]

    init() throws {
        folder = try TemporaryFolder()
        white = try Bitmap(3, 2) { _, _ in .white }.png()
    }

    private func record(_ recorded: Recorded) throws {
        switch recorded {
        case .nothing: break
        case .cutShort: try folder.write("g/a.png", Bitmap.noise.png().prefix(200))
        case .otherColor: try folder.write("g/a.png", Bitmap(3, 2) { _, _ in .red }.png())
        case .otherSize: try folder.write("g/a.png", Bitmap(6, 4) { _, _ in .white }.png())
        }
    }

    /// Checks the white picture, which is given in two pieces.
    private func check(tolerance: Tolerance = Tolerance(), updates: Bool = false) throws -> GoldenCheck {
        let pieces = [Array(white.prefix(10)), Array(white.dropFirst(10))]
        var checks = [GoldenCheck(actual: pieces, golden: folder["g/a.png"], tolerance: tolerance, layout: nil)]
        if updates { try GoldenCheck.update(&checks) }
        return checks[0]
    }

    @Test func theSameFilePassesWithoutBeingDecoded() throws {
        try folder.write("g/a.png", white)
        let check = try check()
        #expect(check.status == .passed)
        #expect(check.message == "matches")
        #expect(check.comparison == nil)
    }

    @Test func anotherFileWithTheSamePixelsPasses() throws {
        try folder.write("g/a.png", white + [0])
        let check = try check()
        #expect(check.status == .passed)
        #expect(check.message == "no pixel differs")
    }

    @Test(arguments: [
        (Recorded.nothing, GoldenResult.Status.missing, "there is no golden at "),
        (.cutShort, .unreadable, "damaged PNG"),
        (.otherColor, .changed, "6 pixels differ"),
        (.otherSize, .changed, "expected 6×4, got 3×2"),
    ])
    func aFailureNeverReadsAsSuccess(recorded: Recorded, status: GoldenResult.Status, words: String) throws {
        try record(recorded)
        let before = try? folder.read("g/a.png")
        let check = try check()
        #expect(check.status == status)
        #expect(check.status.isFailure)
        #expect(check.message.contains(words))
        #expect((try? folder.read("g/a.png")) == before)
    }

    @Test(arguments: Recorded.allCases)
    func anUpdateReplacesWhatFails(recorded: Recorded) throws {
        try record(recorded)
        let failure = try check().message
        let check = try check(updates: true)
        #expect(check.status == .updated)
        #expect(!check.status.isFailure)
        #expect(check.message == (recorded == .nothing ? "recorded" : "updated: \(failure)"))
        #expect(try folder.read("g/a.png") == white)
    }

    @Test func anUpdateLeavesAGoldenThatIsWithinTheTolerance() throws {
        try record(.otherColor)
        #expect(try check(tolerance: Tolerance(maxPixels: 6), updates: true).status == .passed)
        #expect(try folder.bitmap("g/a.png")[0, 0] == .red)
    }

    @Test func anUpdateThatCannotBeWrittenThrows() throws {
        try folder.write("g", "a file, not a folder".utf8)
        #expect(message { try check(updates: true) }.contains("cannot make the folder"))
    }

    @Test func ifOneGoldenCannotBeWrittenNoneIs() throws {
        try folder.write("g/a-back.png/file", [])
        var checks = ["g/a.png", "g/a-back.png"].map {
            GoldenCheck(actual: [white], golden: folder[$0], tolerance: Tolerance(), layout: nil)
        }
        #expect(message { try GoldenCheck.update(&checks) }.contains("is a directory"))
        #expect(folder.list("g") == ["a-back.png"])
    }

    @Test func aGoldenIsFoundHoweverItsAccentsAreStored() throws {
        try folder.write("g/e\u{301}.png", white)
        let check = GoldenCheck(actual: [white], golden: folder["g/\u{E9}.png"], tolerance: Tolerance(), layout: nil)
        #expect(check.status == .passed)
    }
}
