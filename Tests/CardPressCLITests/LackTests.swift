import CardPressTestSupport
import Testing

/// Exit 0 means that every picture shows all that its card says.
struct LackTests {
    private static let cards: [String: String] = [
        "text-cut": #"{"text": "Far too many words for so small a box", "fontSize": 30, "minFontSize": 30}"#,
        "missing-glyph": #"{"text": "日本語"}"#,
        "unknown-font": #"{"text": "A", "textFont": "Nonesuch Grotesk"}"#,
        "left-out": #"{"image": "art.svg"}"#,
        "doubtful-data": #"{"text": "{{n | times: 2}}"}"#,
    ]

    private func folder(lacking code: String) throws -> TemporaryFolder {
        try TemporaryFolder([
            "a.json": #"{"data": "d.csv", "name": "A", "size": [90, 40], "elements": [\#(Self.cards[code] ?? "")]}"#,
            "d.csv": "n;other\n1.000;x",
            "art.svg": """
            <svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
              <image href="far.png" width="9" height="9"/>
            </svg>
            """,
        ])
    }

    @Test(arguments: cards.keys.sorted(), ["render -o out", "test --golden out --update", "sheet -o out/A.png"])
    func theCardFailsAndWritesNothingUnlessItsCodeIsAllowed(code: String, words: String) throws {
        let folder = try folder(lacking: code)
        let command = "cardpress \(words) a.json --no-system-fonts"
        let failed = try folder.run(command)
        #expect(failed.status == 1)
        #expect(failed.errors.contains("; --allow \(code) draws the card as it is"))
        #expect(folder.list("out").isEmpty)

        let allowed = try folder.run("\(command) --allow \(code) --strict")
        #expect(allowed.status == 0)
        #expect(allowed.errors.contains("warning: "))
        #expect(folder.list("out") == ["A.png"])
    }

    @Test(arguments: cards.keys.sorted())
    func checkStillListsItsBoxes(code: String) throws {
        let run = try folder(lacking: code).run("cardpress check a.json --no-system-fonts --json")
        #expect(run.status == 1)
        #expect(try run.json().ofEachCard("diagnostics.0.code") == [code])
        #expect(try run.json().ofEachCard("sides.0.elements.0.path") == ["elements[0]"])
    }

    @Test func anIncrementalRunDoesNotPassWhatAnEarlierOneWasAllowed() throws {
        let render = "cardpress render a.json -o out --incremental"
        #expect(try folder(lacking: "text-cut").run("\(render) --allow text-cut && \(render)").status == 1)
    }

    @Test func watchDrawsAndMarksIt() throws {
        let folder = try folder(lacking: "text-cut")
        try folder.run("cardpress watch a.json -o out & \(waiting(until: "[ -e out/index.html ]")); kill $!; wait")
        #expect(folder.list("out").contains("A.png"))
        #expect(try folder.text("out/index.html").contains("warning: card"))
    }

    @Test func noOtherCodeCanBeAllowed() throws {
        let run = try folder(lacking: "text-cut").run("cardpress render a.json --allow missing-file")
        #expect(run.status == 2)
        #expect(run.errors.contains("use one of: text-cut, missing-glyph, unknown-font, left-out, doubtful-data"))
    }
}
