import CardPressTestSupport
import Testing

/// Each card holds two lines, so Wish takes three cards, and Nap one.
struct ContinuingTests {
    private func folder(keys: String = "", text: String = "{{text}}") throws -> TemporaryFolder {
        try TemporaryFolder([
            "t.json": """
            {"data": "d.csv", "name": "{{name}}", "size": [100, 60], \(keys) "back": {"backgroundColor": "red"},
             "stack": "vertical", "fontSize": 20, "lineHeight": 1,
             "elements": [{"text": "\(text)", "overflow": "continue"}, {"text": "{{@index}}: {{@part}}/{{@parts}}"}]}
            """,
            "d.csv": "name,text\nWish,\"a\nb\nc\nd\ne\"\nNap,z",
        ])
    }

    private func fronts(in folder: TemporaryFolder, _ output: String = "out") -> [String] {
        folder.list(output).filter { $0.hasSuffix(".png") && !$0.contains("back") }
    }

    @Test func eachPartIsACardThatKnowsItsNumber() throws {
        let json = try folder().run("cardpress check t.json --strict --json").json()
        #expect(json.ofEachCard("sides.0.elements.0.text") == ["a\nb", "c\nd", "e", "z"])
        #expect(json.ofEachCard("sides.0.elements.1.text") == ["1: 1/3", "1: 2/3", "1: 3/3", "2: 1/1"])
    }

    @Test(arguments: ["--only Wish", "--only 1", "--shard 1/2"])
    func partsAreChosenTogether(flags: String) throws {
        let folder = try folder()
        try folder.run("cardpress render t.json -o out \(flags)")
        #expect(fronts(in: folder) == ["Wish-2.png", "Wish-3.png", "Wish.png"])
    }

    @Test func onBacksAnOddLastPartHasTheCardsBack() throws {
        let folder = try folder(keys: #""continueOn": "backs", "count": 2,"#)
        try folder.run("cardpress render t.json -o out --strict")
        #expect(fronts(in: folder) == ["Nap.png", "Wish-2.png", "Wish.png"])
        #expect(try folder.read("out/Wish-2-back.png") == folder.read("out/Nap-back.png"))

        let run = try folder.run("cardpress sheet t.json -o a.pdf --paper card --only Wish && pdftotext a.pdf -")
        #expect(run.output.filter(\.isLetter) == "abcdabcdee")
    }

    @Test func anIncrementalRunFollowsAShorterText() throws {
        let folder = try folder()
        try folder.run("cardpress render t.json -o out --incremental && sed -i '/^b$/d' d.csv")
        let run = try folder.run(
            "cardpress render t.json -o out --incremental --prune && cardpress render t.json -o new && diff -r -x '.*' out new"
        )
        #expect(run.status == 0, "\(run.output)")
        #expect(fronts(in: folder) == ["Nap.png", "Wish-2.png", "Wish.png"])
    }

    /// The card holds four of the text's eight lines.
    @Test(arguments: [
        (#"{"color": "red", "if": "{{@part | is: @parts}}", "transform": {"size": [9, 40]}}"#, ["abcd", "ef", "gh"]),
        (#"{"color": "red", "grow": 1}"#, ["ab", "cd", "ef", "gh"]),
        (#"{"elements": [], "grow": 1}"#, ["abcd", "efgh"]),
    ])
    func whatLiesBelowKeepsItsRoom(below: String, parts: [String]) throws {
        let folder = try TemporaryFolder([
            "a.json": #"""
            {"size": [100, 80], "stack": "vertical", "fontSize": 20, "lineHeight": 1,
             "elements": [{"text": "a\nb\nc\nd\ne\nf\ng\nh", "overflow": "continue"}, \#(below)]}
            """#
        ])
        let json = try folder.run("cardpress check a.json --strict --json").json()
        #expect(json.ofEachCard("sides.0.elements.0.text").map { $0?.filter(\.isLetter) } == parts)
    }

    @Test func aPartsNameCannotTakeAnotherCards() throws {
        let folder = try folder()
        let run = try folder.run("sed -i s/Nap/Wish-2/ d.csv && cardpress render t.json -o out")
        #expect(run.errors.contains("would both be written to Wish-2.png"))
    }

    @Test func aTextThatDiffersBetweenPartsIsRefused() throws {
        let run = try folder(text: "{{text}} {{@part}}").run("cardpress check t.json")
        #expect(run.status == 1 && run.errors.contains("other words on its later parts"))
    }

    @Test(arguments: [
        (#"{"text": "a", "id": "a", "avoid": "a"}"#, "itself or a group around it"),
        (#"{"id": "a", "elements": [{"text": "a", "avoid": "a"}]}"#, "itself or a group around it"),
        (#"{"text": "a", "avoid": "boxx"}, {"id": "box", "color": "red"}"#, #"did you mean "box"?"#),
        (#"{"text": "a", "overflow": "continue"}, {"text": "b", "overflow": "continue"}"#, "continues already"),
        (#"{"text": "a b", "overflow": "continue", "fontSize": 900}"#, "no room for even one line"),
    ])
    func aMistakeFailsTheCard(elements: String, cause: String) throws {
        let folder = try TemporaryFolder(["a.json": #"{"size": [300, 200], "elements": [\#(elements)]}"#])
        let run = try folder.run("cardpress render a.json -o out")
        #expect(run.status == 1 && run.errors.contains(cause), "\(run.errors)")
    }

    @Test func anElementThatIsHiddenIsNotInTheWay() throws {
        let folder = try TemporaryFolder([
            "a.json": """
            {"data": [{"power": ""}], "size": [300, 200],
             "elements": [{"text": "a", "avoid": "power"}, {"id": "power", "if": "{{power}}", "color": "red"}]}
            """
        ])
        #expect(try folder.run("cardpress check a.json --strict").status == 0)
    }
}
