import CardPressTestSupport
import Testing

struct InitTests {
    private static let starters = ["collage", "game", "playing-cards", "social", "spells", "flashcards"]

    @Test(arguments: starters)
    func aStarterIsTheExampleAndRendersCleanly(kind: String) throws {
        let folder = try TemporaryFolder()
        #expect(try folder.run("cardpress init \(kind) a").status == 0)
        #expect(try folder.run("diff -r a '\(project)/fixtures/\(kind)'").status == 0)

        #expect(try folder.run("cardpress render a -o a/out --strict --no-system-fonts").status == 0)
        #expect(folder.list("a/out").count >= 2)
    }

    @Test(arguments: starters)
    func aProjectThatExistsIsNotWrittenOver(kind: String) throws {
        let folder = try TemporaryFolder()
        try folder.run("cardpress init \(kind) a")
        for place in ["a", "a/new/.."] {
            let again = try folder.run("cardpress init \(kind) \(place)")
            #expect(again.status == 2)
            #expect(again.errors.contains("exists already"))
        }
    }

    @Test(arguments: ["game", "playing-cards", "spells"])
    func aDeckStarterIsFitToPrint(kind: String) throws {
        let folder = try TemporaryFolder()
        #expect(try folder.run("cardpress init \(kind) a && cardpress check a --print --strict").status == 0)
    }

    @Test func thePlayingCardsAreFiftyTwoAndABack() throws {
        let folder = try TemporaryFolder()
        try folder.run("cardpress init playing-cards a && cardpress render a -o out --shared-back --width 50")
        #expect(folder.list("out").filter { $0.hasSuffix(".png") }.count == 53)
    }

    @Test func theNextStepsCanBePastedIntoAShell() throws {
        let run = try TemporaryFolder().run(#"cardpress init game "Jo's deck""#)
        #expect(run.output.contains(#"  cardpress render 'Jo'\''s deck' -o 'Jo'\''s deck/out'"#))
    }
}
