import CardPressBatch
import CardPressResolve
import CardPressSupport
import CardPressTestCards
import CardPressTestSupport
import Testing

/// Planning reads only the heading of a card that `--only` leaves out, which must change none of its findings.
struct SkimmingTests {
    private func plan(_ template: String, rows: String, only: String, files: [String: String] = [:]) throws -> Plan {
        let deck = ["t.json": #"{"data": "d.csv", "name": "{{n}}", "size": [60, 20], \#(template)}"#, "d.csv": rows]
        var selection = Deck.Options()
        selection.only = [only]
        return try TemporaryFolder(deck.merging(files) { $1 }).plan("t.json", selection: selection)
    }

    @Test func aHeadingHasTheNameTheTagsAndTheBack() throws {
        let folder = try TemporaryFolder.deck()
        let deck = DeckFile(folder["deck/t.json"], options: ReadingOptions(), files: FileSource())
        let heading = try #require(deck.pendingCards().next()?.heading())
        #expect(heading.name == "A")
        #expect(heading.tags == ["x"])
        #expect(heading.back != nil)
        #expect(heading.elements.isEmpty)
    }

    @Test(arguments: [#"{"elements": []}"#, #"{"if": "{{t}}", "elements": []}"#, #""b.json""#, #""{{t}}.json""#])
    func theBackOfACardThatIsLeftOutKeepsItsName(back: String) throws {
        let files = ["b.json": blankCard]
        let plan = try plan(#""elements": [], "back": \#(back)"#, rows: "n,t\nA,b\nA-back,b", only: "2", files: files)
        #expect(plan.conflicts.map(\.code) == [.nameConflict])
    }

    @Test func aBackThatIsHiddenTakesNoName() throws {
        let plan = try plan(
            #""elements": [], "back": {"if": "{{t}}", "elements": []}"#, rows: "n,t\nA,\nA-back,", only: "2")
        #expect(plan.conflicts.isEmpty)
    }

    @Test(arguments: [#""overflow": "Continue""#, #""overflow": "{{o}}""#, #""style": "long""#])
    func aLaterPartIsFoundByItsName(key: String) throws {
        let styles = key.contains("style") ? #""styles": {"long": {"overflow": "continue"}},"# : ""
        let template = #"\#(styles) "elements": [{"text": "one two three four five six", "fontSize": 12, \#(key)}]"#
        #expect(try plan(template, rows: "n,o\nA,continue", only: "A-2").cardCount > 1)
    }

    @Test func anImageOfACardThatIsLeftOutIsNotOverwritten() throws {
        let template = #""elements": [{"image": "out/{{t}}.png"}]"#
        let plan = try plan(template, rows: "n,t\nA,x\nB,A", only: "A", files: ["out/A.png": "art"])
        #expect(plan.conflicts.first?.message.contains("would overwrite the input") == true)
    }
}
