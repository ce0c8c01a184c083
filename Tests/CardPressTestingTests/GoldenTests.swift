import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import CardPressTesting
import Testing

struct GoldenTests {
    private let folder: TemporaryFolder
    private let noise: [UInt8]

    init() throws {
        folder = try TemporaryFolder()
        noise = try Bitmap.noise.png()
    }

    private func golden(_ name: String = "a", tolerance: Tolerance = Tolerance(), isRecording: Bool = false) -> Golden {
        var golden = Golden(named: name, beside: folder["Test.swift"], tolerance: tolerance)
        golden.isRecording = isRecording
        return golden
    }

    private func gem(_ color: String) throws -> Card {
        try card(#"{"id": "gem", "color": "\#(color)", "transform": {"size": [10, 10]}}"#)
    }

    @Test func aCardThatLacksSomethingIsRecordedOnlyIfThatIsAllowed() throws {
        let japanese = try card(#"{"text": "日本語"}"#)
        #expect(golden(isRecording: true).failure(of: japanese, renderer: nil)?.contains("no font has") == true)
        #expect(folder.list("Goldens").isEmpty)

        var codes: [DiagnosticCode] = []
        let failure = golden(isRecording: true).failure(of: japanese, renderer: nil, allowed: [.missingGlyph]) {
            codes.append($0.code)
        }
        #expect(failure == nil)
        #expect(codes == [.missingGlyph])
        #expect(folder.list("Goldens") == ["a.png"])
    }

    @Test func aMissingGoldenFailsAndIsNotWritten() {
        #expect(golden().failure(ofPNG: noise)?.contains("no golden") == true)
        #expect(folder.list("Goldens") == ["a.actual.png"])
    }

    @Test func recordingWritesTheGoldenAndItsVersions() throws {
        #expect(golden(isRecording: true).failure(ofPNG: noise) == nil)
        #expect(try folder.read("Goldens/a.png") == noise)
        #expect(try folder.text("Goldens/.cardpress-versions.json").contains("freetype"))
        #expect(golden().failure(ofPNG: noise) == nil)
    }

    @Test(arguments: [("a", "a.png"), ("a.png", "a.png"), ("../a/b", "---a-b.png")])
    func aNameGivesAFileInTheFolder(name: String, file: String) {
        #expect(golden(name, isRecording: true).failure(ofPNG: noise) == nil)
        #expect(folder.list("Goldens") == [file])
    }

    @Test func aFailureSaysWhatChangedAndNamesItsFiles() throws {
        try #require(golden(isRecording: true).failure(of: gem("black"), renderer: nil) == nil)
        let expected = """
            a.png: 100 pixels differ: shape "gem": color #000000 → #0000ff
            actual: \(folder["Goldens/a.actual.png"])
            difference: \(folder["Goldens/a.diff.png"])
            run with CARDPRESS_RECORD=1 to accept the actual picture
            """
        #expect(golden().failure(of: try gem("blue"), renderer: nil) == expected)
        #expect(try folder.bitmap("Goldens/a.png")[50, 50] == .black)
        #expect(try folder.bitmap("Goldens/a.actual.png")[50, 50] == .blue)
        #expect(try folder.bitmap("Goldens/a.diff.png")[50, 50] == .red)
    }

    @Test func aMatchRemovesThePicturesOfAnEarlierFailure() throws {
        try folder.write("Goldens/a.png", noise)
        #expect(golden().failure(of: try gem("blue"), renderer: nil) != nil)
        #expect(folder.list("Goldens") == ["a.actual.png", "a.diff.png", "a.png"])
        #expect(golden().failure(ofPNG: noise) == nil)
        #expect(folder.list("Goldens") == ["a.png"])
    }

    @Test func aChangeWithinTheToleranceMatches() throws {
        try #require(golden(isRecording: true).failure(of: gem("black"), renderer: nil) == nil)
        #expect(golden(tolerance: Tolerance(maxPixels: 100)).failure(of: try gem("blue"), renderer: nil) == nil)
    }

    @Test func aFailureNamesChangedVersions() throws {
        try folder.write("Goldens/.cardpress-versions.json", #"{"freetype": "1.0"}"#.utf8)
        #expect(golden().failure(ofPNG: noise)?.contains("changed since it was recorded: freetype 1.0 → ") == true)
    }

    @Test func aFailureIsToldEvenIfItsPictureCannotBeSaved() throws {
        try folder.write("Goldens", "a file, not a folder".utf8)
        let failure = try #require(golden().failure(ofPNG: noise))
        #expect(failure.hasPrefix("a.png: there is no golden"))
        #expect(failure.contains("cannot make the folder"))
    }

    @Test func whatIsNoPictureIsNeverRecorded() {
        #expect(golden(isRecording: true).failure(ofPNG: [1])?.contains("the picture") == true)
        #expect(folder.list().isEmpty)
    }

    @Test func aCardThatCannotBeDrawnIsNeverRecorded() throws {
        let broken = try card(#"{"image": "lost.png"}"#)
        #expect(golden(isRecording: true).failure(of: broken, renderer: nil)?.contains("lost.png") == true)
        #expect(folder.list().isEmpty)
    }

    @Test(arguments: [("a/b", "a:b"), ("a", "a.diff"), ("a", " a")])
    func twoNamesThatGiveOneFileAreAnErrorAtOnce(first: String, second: String) {
        #expect(golden(first, isRecording: true).failure(ofPNG: noise) == nil)
        #expect(golden(second, isRecording: true).failure(ofPNG: noise)?.contains("would share the file") == true)
    }

    @Test func oneNameIsNotRecordedWithTwoPictures() throws {
        #expect(golden(isRecording: true).failure(of: try gem("black"), renderer: nil) == nil)
        #expect(golden("a.png", isRecording: true).failure(of: try gem("black"), renderer: nil) == nil)
        let failure = golden(isRecording: true).failure(of: try gem("blue"), renderer: nil)
        #expect(failure?.contains("two different pictures") == true)
        #expect(try folder.bitmap("Goldens/a.png")[50, 50] == .black)
    }
}
