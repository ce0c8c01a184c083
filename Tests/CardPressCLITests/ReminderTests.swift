import CardPressTestSupport
import Testing

struct ReminderTests {
    @Test func aFrontOfManyLinesDoesNotFailTheBackThatRepeatsIt() throws {
        let folder = try TemporaryFolder(["a.csv": "front,back\n\"a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\",x\n"])
        #expect(try folder.run("cardpress check a.csv --strict").status == 0)
    }
}
