import CardPressTestSupport
import Testing

/// What the command takes as input, and the flags that say how to read it.
struct InputTests {
    /// Checks a template whose one text is `text`, with `data` as the file that `name` names.
    private func check(_ text: String, data: some Sequence<UInt8>, name: String = "d.csv", flags: String = "") throws
        -> ShellRun
    {
        let folder = try TemporaryFolder(["card.json": #"{"elements": [{"text": "\#(text)"}]}"#])
        try folder.write(String(name.prefix { $0 != "#" }), data)
        return try folder.run("cardpress check card.json --json --data '\(name)' \(flags)")
    }

    private func texts(in run: ShellRun) throws -> [String?] {
        try run.json().ofEachCard("sides.0.elements.0.text")
    }

    @Test(arguments: [
        ("a.json", "[\(redCard), \(redCard)]"),
        ("a.json", #"{"cards": [\#(redCard), \#(redCard)]}"#),
        ("a.jsonl", "\(redCard)\n\n\(redCard)\n"),
    ])
    func aDeckFileGivesNumberedPictures(name: String, text: String) throws {
        let folder = try TemporaryFolder([name: text])
        #expect(try folder.run("cardpress render \(name) -o out").status == 0)
        #expect(folder.list("out") == ["a-001.png", "a-002.png"])
    }

    @Test func anEncodingOtherThanUnicodeMustBeGiven() throws {
        let data = Array("a\n".utf8) + [0xE9]
        let refused = try check("{{a}}", data: data)
        #expect(refused.status != 0)
        #expect(refused.errors.contains("d.csv:2:1: error: the byte 0xE9 is not UTF-8"))

        let given = try check("{{a}}", data: data, flags: "--encoding windows-1251 --strict")
        #expect(try texts(in: given) == ["й"])
        #expect(given.status == 0)
    }

    @Test func theSeparatorAndTheLackOfAHeaderCanBeGiven() throws {
        let run = try check("{{2}}", data: "a:b\nc:d".utf8, flags: "--no-header --separator :")
        #expect(try texts(in: run) == ["b", "d"])
    }

    @Test(arguments: [("book.xlsx", "first sheet"), ("book.xlsx#cards", "3")])
    func theDataMayNameAWorksheet(name: String, first: String) throws {
        #expect(try texts(in: check("{{v}}", data: sample("book.xlsx"), name: name)).first == first)
    }

    @Test func aTableThatIsRefusedFailsTheRun() throws {
        let run = try check("{{a}}", data: "a,b\n1,2,3".utf8)
        #expect(run.status == 1)
        #expect(run.errors.contains("d.csv:2: error"))
    }

    @Test(arguments: ["q.txt", "--data q.txt"])
    func aTableWithNoTemplateIsFlashcards(input: String) throws {
        let folder = try TemporaryFolder(["q.txt": "up\tdown\nfront\tback\nin\tout"])
        let run = try folder.run("cardpress check \(input) --json --strict")
        #expect(run.status == 0)
        #expect(try run.json().ofEachCard("name") == ["q-001", "q-002", "q-003"])
    }

    @Test func frontAndBackChooseTheColumnsOfFlashcards() throws {
        let folder = try TemporaryFolder(["own.csv": "es,en,n\nuno,one,1", "plain.txt": "uno\tone <1>\n"])
        #expect(try folder.run("cardpress render own.csv").errors.contains("--front"))

        let run = try folder.run("cardpress render own.csv --front es --back '{{en}} &lt;{{n}}>' -o out")
        try folder.run("cardpress render plain.txt -o out")
        #expect(run.status == 0)
        #expect(try folder.read("out/own-001.png") == folder.read("out/plain-001.png"))
        #expect(try folder.read("out/own-001-back.png") == folder.read("out/plain-001-back.png"))
    }
}
