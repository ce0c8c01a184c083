import CardPressTestSupport
import Testing

/// The command `test`. Each of these starts from a card and its recorded golden.
struct GoldenTests {
    private static let dragon = """
        {"size": [300, 200], "backgroundColor": "#eeeeee", "elements": [
          {"id": "gem", "shape": "circle", "color": "#2040a0", "transform": {"offset": [-80, 0], "size": [50, 50]}},
          {"id": "cost", "text": "Cost 3", "fontSize": 30, "transform": {"offset": [50, 0], "size": [140, 60]}}]}
        """

    private let folder: TemporaryFolder

    init() throws {
        folder = try TemporaryFolder(["dragon.json": Self.dragon])
        try #require(folder.run("cardpress test dragon.json --golden g --update").status == 0)
    }

    private func changeCard(_ old: String, to new: String) throws {
        try folder.write("dragon.json", folder.text("dragon.json").replacing(old, with: new).utf8)
    }

    @Test(arguments: [
        ("[-80, 0]", "[-79, 0]", #"shape "gem""#),
        ("Cost 3", "Cast 3", #"text "cost""#),
        ("#eeeeee", "#eeeeef", "the background"),
    ])
    func aGoldenWithNoDescriptionGetsAGuess(old: String, new: String, culprit: String) throws {
        try folder.run("cardpress render dragon.json -o g")
        try changeCard(old, to: new)
        let run = try folder.run("cardpress test dragon.json --golden g --json")
        #expect(run.status == 1)
        #expect(run.errors.contains("dragon.png: "))
        #expect(run.errors.contains(", under " + culprit))
        #expect(run.errors.contains("Goldens: 0 matched, 1 failed; --update accepts the new pictures"))
        #expect(try run.json().ofEachCard("elements.0") == [culprit])
    }

    @Test func aToleranceLetsASmallChangePass() throws {
        try changeCard("#eeeeee", to: "#eeeeef")
        #expect(try folder.run("cardpress test dragon.json --golden g --threshold 1").status == 0)
    }

    @Test func updateAcceptsAChange() throws {
        try changeCard("Cost", to: "Lost")
        #expect(try folder.run("cardpress test dragon.json --golden g --update --json").json()["updated"]?.text == "1")
        #expect(try folder.run("cardpress test dragon.json --golden g --json").json()["passed"]?.text == "1")
    }

    @Test func anUpdateRenewsTheDescriptionOfWhatIsCovered() throws {
        let test = "cardpress test dragon.json --golden g --json"
        try changeCard(#""elements": ["#, to: #""elements": [{"text": "hidden"}, {"color": "white"},"#)
        try folder.run(test + " --update")
        try changeCard("hidden", to: "secret")
        #expect(try folder.run(test).json().ofEachCard("status") == ["passed"])
        #expect(try folder.run(test + " --update").json().ofEachCard("status") == ["updated"])
        #expect(try folder.run(test + " --update").json().ofEachCard("status") == ["passed"])

        try changeCard("Cost 3", to: "Cost 4")
        #expect(try folder.run(test).json()[path: "cards.0.changes"]?.items?.map { $0["to"]?.text } == ["Cost 4"])
    }

    @Test(arguments: [
        ("rm g/dragon.png", "no golden"),
        ("truncate -s 200 g/dragon.png", "damaged PNG"),
        ("cardpress render dragon.json -o g --scale 2", "expected 600×400, got 300×200"),
        ("rm dragon.json", "no cards"),
    ])
    func aFailureNeverReadsAsSuccess(damage: String, message: String) throws {
        try folder.run(damage)
        let run = try folder.run("cardpress test . --golden g")
        #expect(run.status == 1)
        #expect(run.errors.contains(message))
    }

    @Test func aGoldenWithTheSamePixelsIsKeptOnAnotherMachine() throws {
        let recorded = try folder.read("g/dragon.png")
        try folder.run("cardpress render dragon.json -o g --compression small")
        let recompressed = try folder.read("g/dragon.png")
        #expect(recompressed != recorded)

        let run = try folder.run(
            "LC_ALL=ja_JP.UTF-8 FONTCONFIG_FILE=/dev/null cardpress test dragon.json --golden g -j 5 --update")
        #expect(run.status == 0)
        #expect(try folder.read("g/dragon.png") == recompressed)
    }

    @Test func aGoldenWithNoCardIsNotedButIsNoFailure() throws {
        let run = try folder.run("cp g/dragon.png g/old.png; cardpress test dragon.json --golden g --json")
        #expect(run.status == 0)
        #expect(run.errors.contains("old.png: no card has this golden"))
        #expect(try run.json()["unusedGoldens"]?.items?.count == 1)
    }

    @Test func aFailureNamesTheVersionsThatChanged() throws {
        try folder.write("g/.cardpress-versions.json", #"{"freetype": "1.0"}"#.utf8)
        #expect(try !folder.run("cardpress test dragon.json --golden g").errors.contains("freetype"))

        try changeCard("Cost", to: "Lost")
        #expect(try folder.run("cardpress test dragon.json --golden g").errors.contains("freetype 1.0 → "))
    }

    @Test(arguments: [("badge.svg", "librsvg"), ("badge.svg", "cairo"), ("turned.avif", "libheif")])
    func aLibraryIsOnRecordOnceACardHasLoadedIt(image: String, library: String) throws {
        let versions = "g/.cardpress-versions.json"
        #expect(try !folder.text(versions).contains(library))
        try changeCard(#""elements": ["#, to: #""elements": [{"image": "\#(samples)/\#(image)"},"#)
        try folder.run("cardpress test dragon.json --golden g --update --only 1")
        try folder.run(#"sed -i 's/"\#(library)": "[^"]*"/"\#(library)": "0.1"/' \#(versions)"#)

        try changeCard("Cost", to: "Lost")
        let run = try folder.run("cardpress test dragon.json --golden g --json")
        #expect(try run.json()["changedVersions"]?.items?.map { $0.text?.hasPrefix("\(library) 0.1 → ") } == [true])
    }

    @Test func theReportsAreWrittenAndKeepNamesAsText() throws {
        try changeCard("cost", to: "</script>&")
        try changeCard("Cost", to: "Lost")
        try folder.run("cardpress test dragon.json --golden g --report r --junit r/j.xml")
        #expect(folder.list("r") == ["actual", "difference", "expected", "index.html", "j.xml"])
        #expect(try folder.text("r/j.xml").contains("&lt;/script&gt;&amp;"))
        #expect(try folder.text("r/index.html").ranges(of: "</script>").count == 1)
    }

    @Test func aFailureSaysWhatChangedInEveryForm() throws {
        try changeCard("Cost 3", to: "Cost 4")
        let run = try folder.run("cardpress test dragon.json --golden g --json --junit j.xml --markdown s.md")
        #expect(run.errors.contains(#" pixels differ: text "cost": "Cost 3" → "Cost 4""#))
        let change = try run.json()[path: "cards.0.changes.0"]
        #expect(
            ["element", "kind", "from", "to"].map { change?[$0]?.text } == [
                #"text "cost""#, "text", "Cost 3", "Cost 4",
            ])
        #expect(try folder.text("j.xml").contains("&quot;Cost 3&quot; → &quot;Cost 4&quot;"))
        #expect(try folder.text("s.md").contains(#""Cost 3" → "Cost 4"`"#))
    }

    @Test(arguments: [
        ("", "unknown key"), ("--set nobody=1", "no card has a field"), ("words.csv --update", "is skipped"),
    ])
    func aWarningOfAPassingRunShowsInEveryForm(flags: String, warning: String) throws {
        try folder.write("words.csv", "front,back\nuno,".utf8)
        if flags.isEmpty { try changeCard(#""shape""#, to: #""sparkle": 1, "shape""#) }
        let run = try folder.run(
            "cardpress test dragon.json --golden g --github --junit j.xml --markdown s.md --report r " + flags)
        #expect(run.status == 0)
        #expect(run.output.hasPrefix("::warning "))
        for text in try [run.output] + ["j.xml", "s.md", "r/index.html"].map(folder.text) {
            #expect(text.contains(warning))
        }
    }

    @Test func aChangeOfManyCardsIsToldOnceAndAnnotatedAtEachRow() throws {
        let folder = try deckFolder()
        let test = "cardpress test deck --golden g --side front --github"
        try folder.run(test + " --update; sed -i 's/{\"text\"/{\"textFont\": \"serif\", \"text\"/' deck/t.json")
        let run = try folder.run(test)
        let lines = run.errors.split(separator: "\n")
        #expect(lines[0] == "text elements[1]: font Cabin-Regular → NotoSerif-Regular, on 5 cards")
        #expect(lines[1] == "  A.png, B.png, C.png and 2 more")
        #expect(lines.count == 3)

        let places = run.output.split(separator: "\n").map { $0.split(separator: "::")[0] }
        #expect(places == zip(2...6, "ABCDE").map { "error file=deck/d.csv,line=\($0),title=\($1).png" })
    }

    @Test func theReportCaptionsACardWithItsOwnChange() throws {
        let folder = try deckFolder()
        let test = "cardpress test deck --golden g --side front"
        try folder.run(test + #" --update; sed -i 's/"size"/"backgroundColor": "red", "size"/' deck/t.json"#)
        try folder.run("sed -i s/B,y/B,z/ deck/d.csv; \(test) --report r")
        let captions = try folder.text("r/index.html").split(separator: "\n").filter { $0.contains(#""caption":"#) }
        #expect(captions.map { $0.contains("B z") } == [true, false, false, false, false])
    }

    @Test(arguments: [("$PWD/s.md", 2), ("other.md", 1)])
    func onlyTheSummaryOfAWorkflowStepIsAddedTo(variable: String, count: Int) throws {
        let test = "GITHUB_STEP_SUMMARY=\(variable) cardpress test dragon.json --golden g --markdown s.md"
        try folder.run("\(test); \(test)")
        #expect(try folder.text("s.md").split(separator: "\n").count { $0.hasPrefix("### ✅") } == count)
    }

    @Test func noCardCanGiveAWorkflowACommand() throws {
        try changeCard("Cost 3", to: "##[error]x")
        try folder.run("cp g/dragon.png g/::error::x.png")
        let run = try folder.run("cardpress test dragon.json --golden g --github")
        #expect(run.errors.contains("## [error]x"))
        #expect(!run.errors.split(separator: "\n").contains { $0.hasPrefix("::") })
    }

    @Test func shardsTakeEachCardOnceAndMayBeEmpty() throws {
        let folder = try deckFolder()
        let runs = try (1...6).map { try folder.run("cardpress test deck --golden g --update --json --shard \($0)/6") }
        #expect(runs.map(\.status) == [0, 0, 0, 0, 0, 0])
        #expect(try runs.map { try $0.json()["updated"]?.text } == ["2", "2", "2", "2", "2", "0"])
        #expect(try folder.run("cardpress test deck --golden g --fail-unused --shard 1/2").status == 0)
    }

    @Test func anUnusedGoldenFailsIfThatIsAskedFor() throws {
        let run = try folder.run(
            "touch g/old.png; cardpress test dragon.json --golden g --fail-unused --json --junit j.xml")
        #expect(run.status == 1)
        #expect(try run.json().ofEachCard("status") == ["passed", "unused"])
        #expect(try folder.text("j.xml").contains(#"<failure type="unused""#))
    }

    @Test func pruningDeletesUnusedGoldensAndNothingElse() throws {
        try folder.run(
            "cd g; cp dragon.png old.png; cp dragon.png art.png; mkdir sub.png; touch notes.txt sub.png/a.png")
        try changeCard(#""elements": ["#, to: #""elements": [{"image": "g/art.png", "if": false},"#)
        let run = try folder.run("cardpress test dragon.json --golden g --update --prune --fail-unused --json")
        #expect(run.status == 0)
        #expect(try run.json()["prunedGoldens"]?.items?.map(\.text) == ["old.png"])
        #expect(folder.list("g") == ["art.png", "dragon.png", "notes.txt", "sub.png"])
    }

    @Test(arguments: [
        ("--prune", 2), ("--update --prune --only 1", 2), ("--update --prune --side front", 2),
        ("--update --prune --shard 1/1", 2), ("--update --prune broken.json", 1),
    ])
    func pruningNeedsTheWholeDeckDrawn(flags: String, status: Int32) throws {
        let run = try folder.run(
            "touch g/old.png; echo { > broken.json; cardpress test dragon.json --golden g " + flags)
        #expect(run.status == status)
        #expect(folder.list("g") == ["dragon.png", "old.png"])
    }
}
