import CardPressGoldens
import CardPressRendering
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

struct GoldenVersionsTests {
    private let name = ".cardpress-versions.json"

    @Test func onlyVersionsThatDifferAreNamed() throws {
        let recorded = #"{"cardpress": "\#(Release.version)", "freetype": "1.0", "unknown": "2"}"#
        let folder = try TemporaryFolder([name: recorded])
        let current = try #require(Release.components["freetype"])
        #expect(GoldenVersions.changes(in: folder.path) == ["freetype 1.0 → \(current)"])
    }

    @Test(arguments: [nil, "", "{", "[1]"])
    func aMissingOrDamagedFileNamesNothing(text: String?) throws {
        let folder = try TemporaryFolder(text.map { [name: $0] } ?? [:])
        #expect(GoldenVersions.changes(in: folder.path).isEmpty)
    }

    @Test(arguments: [(true, 0), (false, 1)])
    func aRecordIsReplacedOnlyWhenAsked(replacing: Bool, changeCount: Int) throws {
        let folder = try TemporaryFolder([name: #"{"freetype": "1.0"}"#])
        try GoldenVersions.record(in: folder.path, replacing: replacing)
        #expect(GoldenVersions.changes(in: folder.path).count == changeCount)
    }

    @Test func aRecordThatSaysTheSameIsNotWrittenAgain() throws {
        let folder = try TemporaryFolder()
        // Otherwise another test could load a library between the two calls.
        _ = try makeEngine().check(card(#"{"image": "badge.svg"}, {"image": "turned.avif"}"#), options: RenderOptions())
        try GoldenVersions.record(in: folder.path, replacing: false)
        let stamp = try #require(FileStamp(folder[name]))
        try GoldenVersions.record(in: folder.path)
        #expect(FileStamp(folder[name]) == stamp)
    }
}
