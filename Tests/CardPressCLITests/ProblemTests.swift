import CardPressTestSupport
import Testing

/// How the problems of cards are told, and what they do to the exit code and to the other cards.
struct ProblemTests {
    @Test func aMessageNamesTheRowAndATemplatesIsPrintedOnce() throws {
        let folder = try TemporaryFolder([
            "t.json": #"{"data": "d.csv", "name": "{{n}}", "oops": 1, "backgroundColor": "{{c}}", "size": [9, 9]}"#,
            "d.csv": "n,c\nA,red\nB,rde\nC,blue",
        ])
        let run = try folder.run("cardpress render t.json -o out")
        let problem = #"backgroundColor: "rde" is not a colour; did you mean "red"?"#
        #expect(run.errors.contains(#"d.csv:3: error: card "B": \#(problem) (template: t.json:1:66)"#))
        #expect(run.errors.ranges(of: "oops").count == 1)
        #expect(run.errors.hasSuffix(", 1 card failed, 2 cards with warnings\n"))
        #expect(run.status == 1)
        #expect(folder.list("out") == ["A.png", "C.png"])
    }

    @Test func everyProblemOfACardIsPrinted() throws {
        let folder = try TemporaryFolder([
            "party.json": """
            {"elements": [
              {"text": "a", "textColour": "red"},
              {"image": "art/dragn.png"}, {"color": "nope"}]}
            """,
            "art/dragon.png": "",
        ])
        let errors = try folder.run("cardpress check party.json").errors
        let problem = #"unknown key "textColour" in elements[0]; did you mean "textColor"?"#
        #expect(errors.contains(#"party.json:2:17: warning: card "party": \#(problem)"#))
        #expect(errors.contains("no image at art/dragn.png; did you mean art/dragon.png?"))
        #expect(errors.contains(#""nope" is not a colour"#))
    }

    @Test func aWarningFailsItsCardOnlyWhenStrict() throws {
        let folder = try TemporaryFolder(["note.json": #"{"elements": [{"text": "a", "textFont": "Georgia"}]}"#])
        let lenient = try folder.run("cardpress render note.json --no-system-fonts")
        #expect(lenient.status == 0)
        #expect(lenient.errors.contains(#"warning: card "note": text elements[0]: "#))

        #expect(try folder.run("cardpress render note.json --no-system-fonts --strict -o strict").status == 1)
        #expect(folder.list("strict").isEmpty)
    }

    @Test(arguments: ["render -o out", "check", "test --golden g", "sheet -o a.pdf"])
    func aWarningOfTheRunIsInItsJSON(words: String) throws {
        let run = try TemporaryFolder(["a.json": redCard]).run("cardpress \(words) a.json --set nobody=1 --json")
        #expect(try run.json()[path: "diagnostics.0.code"]?.text == "ignored-key")
    }

    @Test func aQuietRunStillPrintsProblems() throws {
        let run = try TemporaryFolder(["a.json": "{"]).run("cardpress render a.json --quiet")
        #expect(run.errors.hasPrefix("a.json:1:"))
        #expect(!run.errors.contains("Wrote"))
    }

    @Test func aBadLineSpoilsNoOther() throws {
        let folder = try TemporaryFolder(["a.jsonl": "\(redCard)\n{\"size\": [8,\n\(redCard)\n"])
        let run = try folder.run("cardpress render a.jsonl -o out")
        #expect(run.status == 1)
        #expect(run.errors.contains("a.jsonl:2:1"))
        #expect(folder.list("out") == ["a-001.png", "a-003.png"])
    }

    @Test func aTemplateThatFitsNoRecordFailsTheRun() throws {
        let folder = try deckFolder(rows: "x\n1")
        #expect(try folder.run("cardpress render deck -o out").status == 1)
        #expect(folder.list("out").isEmpty)
    }

    @Test func aFailedCardLeavesItsOlderPicture() throws {
        let folder = try TemporaryFolder(["a.json": "{", "b.json": redCard, "out/a.png": "old"])
        let run = try folder.run("cardpress render . -o out")
        #expect(run.status == 1)
        #expect(run.errors.contains("out/a.png is from an earlier run"))
        #expect(try folder.text("out/a.png") == "old")
        #expect(folder.list("out") == ["a.png", "b.png"])
    }

    @Test(arguments: ["check", "render"], [("turned.png", 20), ("halves.jpg", 20), ("turned.webp", 50)])
    func aTruncatedImageFailsItsCard(command: String, image: (name: String, lostBytes: Int)) throws {
        let folder = try TemporaryFolder(["card.json": #"{"elements": [{"image": "cut"}]}"#])
        try folder.write("cut", sample(image.name).dropLast(image.lostBytes))
        let run = try folder.run("cardpress \(command) card.json")
        #expect(run.status == 1)
        #expect(run.errors.contains("card.json:1:25: error"))
        #expect(run.errors.contains("damaged"))
        #expect(folder.list() == ["card.json", "cut"])
    }
}
