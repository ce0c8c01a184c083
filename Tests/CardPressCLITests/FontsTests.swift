import CardPressTestSupport
import Testing

struct FontsTests {
    @Test func theUsersFontsComeBeforeTheBundledOnes() throws {
        let run = try TemporaryFolder().run("cardpress fonts --json --no-system-fonts --fonts '\(samples)/block.ttf'")
        let sources = try #require(run.json()["fonts"]?.items).map { $0["source"]?.text }
        #expect(sources.first == "user")
        #expect(Set(sources.dropFirst()) == ["bundled"])
    }

    @Test func theListEndsWithTheStandIns() throws {
        let run = try TemporaryFolder().run("cardpress fonts --no-system-fonts")
        #expect(run.output.contains("Inter-Regular"))
        #expect(run.output.hasSuffix("  stand-in\n"))
    }
}
