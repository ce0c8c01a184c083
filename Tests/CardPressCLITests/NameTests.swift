import CardPressTestCards
import CardPressTestSupport
import Testing

/// Names that a terminal or a file system would take for something else.
struct NameTests {
    @Test(arguments: ["check .", "check . --json", "render . -o out", "test . --golden g", "sheet . -o a.pdf --json"])
    func noControlCodeReachesTheTerminal(words: String) throws {
        let card = #"""
            [{"name": "a\u001b[2J\u009b", "size": [9, 9], "x\u009b": 1, "tags": "\u009b",
              "elements": [{"id": "\u001b", "text": "\u009b"}, {"image": "\u001b.png"}]}]
            """#
        let folder = try TemporaryFolder(["deck.json": card, "b\u{1B}\u{9B}.json": redCard])
        let run = try folder.run("cardpress " + words)
        let printed = run.output + run.errors

        #expect(!printed.unicodeScalars.contains { $0 == "\u{1B}" || $0 == "\u{9B}" })
        #expect(printed.contains(#"a\u001b[2J\u009b"#))
    }

    @Test(arguments: [
        (#"deck/$'caf\xe9.json' -o out"#, 2), (#"art/a.json -o $'\xe9t\xe9'"#, 2), ("deck -o out", 1),
        ("art/a.json -o out", 1),
    ])
    func aNameThatIsNotUTF8IsToBeRenamed(words: String, status: Int32) throws {
        let folder = try TemporaryFolder([
            "deck/a.json": redCard, "art/a.json": #"{"elements": [{"image": "thé-vert.png"}]}"#,
        ])
        let run = try folder.run(
            #"""
            mv deck/a.json deck/$'caf\xe9.json'; touch art/$'th\xe9-vert.png'
            cardpress render \#(words); status=$?
            rm -r deck art; exit $status
            """#)
        #expect(run.status == status)
        #expect(run.errors.contains("a file's name must be UTF-8, so rename it"))
        #expect(folder.list("out").isEmpty)
    }
}
