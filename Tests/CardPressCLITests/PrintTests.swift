import CardPressTestCards
import CardPressTestSupport
import Testing

struct PrintTests {
    @Test func oneCauseOnManyCardsIsToldOnce() throws {
        let folder = try TemporaryFolder([
            "t.json": """
            {"data": "d.csv", "name": "{{n}}", "size": "poker",
             "elements": [{"id": "rules", "text": "{{n}}", "fontSize": "{{size}}"}]}
            """,
            "d.csv": "n,size\nA,12.5\nB,50\nC,10\nD,11",
        ])
        let run = try folder.run("cardpress check t.json --print -q")
        #expect(run.status == 0)
        #expect(run.errors.split(separator: "\n").count == 1)
        #expect(run.errors.contains(#"card "A": text "rules": it is set at 3 pt"#))
        #expect(run.errors.contains("(also on 2 other cards: C, D)"))

        let strict = try folder.run("cardpress check t.json --print --strict --json")
        #expect(strict.status == 1)
        #expect(try strict.json().ofEachCard("diagnostics.0.code") == ["small-text", nil, "small-text", "small-text"])
        #expect(try folder.run("cardpress check t.json --strict").status == 0)
    }

    @Test func aSharedBackIsWrittenOnce() throws {
        let folder = try deckFolder()
        let command = "cardpress render deck -o out --only tag:x --shared-back --incremental --json"
        let result = try folder.run(command).json()
        #expect(folder.list("out").filter { $0.hasSuffix(".png") } == ["A.png", "C.png", "E.png", "back.png"])
        #expect(result["written"]?.text == "4")
        #expect(result.ofEachCard("images.1.path") == ["out/back.png", "out/back.png", "out/back.png"])
        #expect(try folder.run(command).json()["unchanged"]?.text == "4")
    }

    @Test func backsThatDifferCannotBeShared() throws {
        let folder = try deckFolder()
        let run = try folder.run("cardpress render deck -o out --shared-back")
        #expect(run.status == 2)
        #expect(run.errors.contains(#"the backs of "A" and "B" differ"#))
        #expect(folder.list() == ["deck"])
    }

    @Test func aCardNamedBackWouldTakeTheSharedBacksFile() throws {
        let run = try deckFolder(rows: "n,t\nA,x\nBack,x").run("cardpress render deck -o out --shared-back")
        #expect(run.status == 2)
        #expect(run.errors.contains("would both be written to Back.png"))
    }

    @Test(arguments: ["--rotate 180", "--extend-bleed"])
    func anIncrementalRunNoticesAnotherFinish(flag: String) throws {
        let folder = try deckFolder(rows: "n,t\nA,x")
        let command = "cardpress render deck -o out --bleed 4 --incremental --json"
        try folder.run(command)
        #expect(try folder.run("\(command) \(flag)").json()["written"]?.text == "2")
    }

    @Test(arguments: [
        ("sheet deck -o a.pdf --fold --duplex long", "--fold cannot go with --duplex"),
        ("sheet deck -o a.pdf --fold --side back", "--side cannot go with --fold"),
        ("sheet deck -o a.pdf --cmyk a.icc", "add --paper card"),
        ("sheet deck -o a.pdf --backs-first", "--backs-first needs pages of backs"),
        ("sheet deck -o a.png --cut-lines", "--cut-lines is for PDF sheets"),
        ("render deck --rotate 45", "use 90, 180 or 270"),
        ("render deck -o out --shared-back --shard 1/2", "needs the whole deck"),
    ])
    func optionsThatDoNotFitAreRefused(arguments: String, message: String) throws {
        let folder = try deckFolder()
        let run = try folder.run("cardpress \(arguments)")
        #expect(run.status == 2)
        #expect(run.errors.contains(message))
        #expect(folder.list() == ["deck"])
    }

    /// Both sides have a black band along the top. The boxes are those of the band in the pictures.
    @Test(arguments: [
        ("render t.json -o out --rotate 90", "t-back.png", [16, 0, 4, 30], [0, 0, 4, 30]),
        ("render t.json -o out --rotate 270 --shared-back", "back.png", [0, 0, 4, 30], [16, 0, 4, 30]),
        ("render t.json -o out --rotate 180", "t-back.png", [0, 16, 30, 4], [0, 16, 30, 4]),
        ("test t.json --golden out --update --rotate 90", "t-back.png", [16, 0, 4, 30], [0, 0, 4, 30]),
    ])
    func aBackTurnsAgainstItsFront(arguments: String, backFile: String, front: [Int], back: [Int]) throws {
        let side =
            #""backgroundColor": "white", "elements": [{"color": "black", "transform": {"position": [0, 0], "size": [30, 4]}}]"#
        let folder = try TemporaryFolder(["t.json": #"{"size": [30, 20], \#(side), "back": {\#(side)}}"#])
        try folder.run("cardpress \(arguments)")
        #expect(try folder.bitmap("out/t.png").box() == front)
        #expect(try folder.bitmap("out/" + backFile).box() == back)
    }
}
