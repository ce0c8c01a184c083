import CardPressBatch
import CardPressModel
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport
import Testing

struct ExportTests {
    @Test func aSharedBackNamesTheCardThatHasNone() throws {
        let folder = try TemporaryFolder([
            "deck.json": #"[{"name": "Ant", "elements": [], "back": \#(blankCard)}, {"name": "Bee", "elements": []}]"#
        ])
        var selection = Deck.Options()
        selection.sharesBack = true
        let problem = message { try folder.export("deck.json", selection: selection) }
        #expect(problem.contains(#"the card "Bee" has no back"#))
        #expect(folder.list() == ["deck.json"])
    }

    @Test(arguments: [
        ("2-3", Side.allCases, ["B.png", "B-back.png", "C.png", "C-back.png"]),
        ("tag:Y", [.back], ["B-back.png", "D-back.png"]),
        ("[a]*", [.front], ["A.png"]),
    ])
    func selecting(pattern: String, sides: [Side], files: [String]) throws {
        var selection = Deck.Options()
        selection.only = [pattern]
        selection.sides = sides
        #expect(try TemporaryFolder.deck().export("deck", selection: selection).written == files)
    }

    @Test func picturesAreNamedByFileByNameOrByPlace() throws {
        let named = #"{"size": [8, 8], "elements": [], "name": "../a/b:c"}"#
        let folder = try TemporaryFolder(["one.json": named, "two.json": "[\(named), \(blankCard)]"])
        #expect(try folder.export(".").written == ["one.png", "---a-b-c.png", "two-002.png"])
    }

    @Test func aCardsBytesAreTheSameWithAnyJobsAndInAnyShard() throws {
        let folder = try TemporaryFolder.deck()
        for jobs in [1, 7] {
            var options = RenderOptions()
            options.jobs = jobs
            try folder.export("deck", to: "jobs\(jobs)", options: options)
        }
        for index in 1...3 {
            var selection = Deck.Options()
            selection.shard = (index: index, count: 3)
            try folder.export("deck", to: "shards", selection: selection)
        }
        let expected = try folder.contents(of: "jobs1")
        #expect(expected.count == 10)
        #expect(try folder.contents(of: "jobs7") == expected)
        #expect(try folder.contents(of: "shards") == expected)
    }

    @Test func aFailedCardStopsNoOtherAndLeavesItsOlderPicture() throws {
        let folder = try TemporaryFolder(["a.json": "{", "b.json": blankCard, "out/a.png": "old"])
        let outcomes = try folder.export(".")
        #expect(outcomes.map(\.hasFailed) == [true, false])
        #expect(outcomes[0].olderFiles == [folder["out/a.png"]])
        #expect(try folder.text("out/a.png") == "old")
    }

    @Test func aPlanWithConflictsIsNotCarriedOut() throws {
        let folder = try TemporaryFolder(["cat.json": #"{"elements": [{"image": "cat.png"}]}"#, "cat.png": "art"])
        #expect(throws: CardError.self) { try folder.export("cat.json", to: ".") }
        #expect(try folder.text("cat.png") == "art")
    }

    @Test func aWarningFailsItsCardOnlyWhenStrict() throws {
        let folder = try TemporaryFolder(["a.json": #"{"size": [8, 8], "elements": [], "oops": 1}"#])
        var strict = RenderOptions()
        strict.isStrict = true
        #expect(try folder.export("a.json", options: strict).written == [])
        #expect(try folder.export("a.json").written == ["a.png"])
    }

    @Test(arguments: ["x\n1", "n,t\n\"A"]) func theBackOfATemplateThatFailsIsNoCard(rows: String) throws {
        #expect(try TemporaryFolder.deck(rows: rows).export("deck").map(\.hasFailed) == [true])
    }

    @Test func theBackOfATemplateThatCannotBeParsedIsNoCard() throws {
        let folder = try TemporaryFolder(["t.json": #"{"back": "b.json", "#, "b.json": blankCard])
        #expect(try folder.export(".").map(\.name) == ["t"])
    }

    @Test func cardsThatAreEachOthersBacksAreBothCards() throws {
        let folder = try TemporaryFolder([
            "a.json": #"{"size": [8, 8], "elements": [], "back": "b.json"}"#,
            "b.json": #"{"size": [8, 8], "elements": [], "back": "a.json"}"#,
        ])
        #expect(try folder.export(".").map(\.name) == ["a", "b"])
    }

    @Test func aFrontIsNotWrittenWithoutItsBack() throws {
        let folder = try TemporaryFolder.deck(rows: "n,t\nA,x\nB,y")
        try folder.write("out/A-back.png/file", [])
        #expect(try folder.export("deck").map(\.hasFailed) == [true, false])
        #expect(folder.list("out") == ["A-back.png", "B-back.png", "B.png"])
    }

    /// The front's name is as long as a name can be, so the back's is found too long only as it is put in place.
    @Test func anOlderFrontStaysIfTheBackCannotTakeItsPlace() throws {
        let stem = String(repeating: "a", count: 250)
        let card = #"{"size": [8, 8], "elements": [], "back": {"elements": []}}"#
        let folder = try TemporaryFolder([stem + ".json": card, "out/\(stem).png": "older"])
        #expect(try folder.export(stem + ".json").map(\.olderFiles) == [[folder["out/\(stem).png"]]])
        #expect(try folder.text("out/\(stem).png") == "older")
    }

    @Test func aFolderLeavesOutTheFilesThatItsCardsInclude() throws {
        let folder = try TemporaryFolder([
            "deck/a.json": #"{"include": "base.json"}"#,
            "deck/base.json": #"{"include": "theme.json", "elements": [], "back": "backs/b.json"}"#,
            "deck/theme.json": #"{"size": [8, 8]}"#,
            "deck/backs/b.json": #"{"include": "../ink.json"}"#,
            "deck/ink.json": #"{"backgroundColor": "red"}"#,
        ])
        #expect(try folder.export("deck").written == ["a.png", "a-back.png"])
    }

    @Test func filesThatIncludeEachOtherAreNotLeftOutUntold() throws {
        let folder = try TemporaryFolder(["a.json": #"{"include": "b.json"}"#, "b.json": #"{"include": "a.json"}"#])
        #expect(try folder.export(".").map(\.hasFailed) == [true, true])
    }
}
