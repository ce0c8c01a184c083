import CardPressSupport
import CardPressTestSupport
import Testing

struct IncludeTests {
    @Test func includedKeysLieUnderTheCardsOwn() throws {
        let files = [
            "one.json":
                #"{"dpi": 72, "count": 2, "variables": {"a": 1, "b": 1, "c": 1}, "elements": [{"text": "one"}]}"#,
            "two.json": #"{"count": 3, "variables": {"b": 2, "c": 2}, "styles": {"s": {"text": "{{a}}{{b}}{{c}}"}}}"#,
        ]
        let keys =
            #""include": ["one.json", "two.json"], "DPI": 96, "variables": {"c": 3}, "elements": [{"style": "s"}]"#
        let opened = try Opened(card: keys, and: files)

        #expect(opened.messages == [])
        #expect(opened.words == [["one", "123"]])
        #expect(opened.cards[0].front?.card.dpi == 96)
        #expect(opened.cards[0].front?.card.count == 3)
    }

    @Test func pathsStayRelativeToTheFileThatNamesThem() throws {
        let theme = """
            {"include": "deep/more.json", "fonts": "fonts", "icons": {":a:": "a.png"}, "textFont": "f.ttf",
             "back": "back.json", "variables": {"logo": "logo.png"},
             "styles": {"art": {"image": "art/{{name}}.png"}, "tagged": {"text": "<img src=i.png>", "markup": true}}}
            """
        let keys = """
            "include": "lib/theme.json", "fonts": ["own"], "icons": {":b:": "b.png"}, "elements": [
             {"style": "art", "with": {"name": "x"}}, {"style": "tagged"}, {"text": ":a::b:"}, {"image": "{{logo}}"}]
            """
        let others = [
            "lib/theme.json": theme, "lib/deep/more.json": #"{"elements": [{"image": "../m.png"}]}"#,
            "lib/back.json": #"{"elements": []}"#, "lib/logo.png": "",
        ]
        let expected = [
            "lib/theme.json", "lib/deep/more.json", "own", "lib/fonts", "lib/deep/../m.png", "lib/art/x.png",
            "lib/f.ttf", "lib/i.png", "lib/a.png", "b.png", "lib/logo.png", "lib/back.json",
        ]
        #expect(try Array(Opened(card: keys, and: others).neededPaths[0].prefix(expected.count)) == expected)
    }

    @Test func anIncludedFileMayBringTheData() throws {
        let files = ["lib/t.json": #"{"data": "d.csv", "elements": [{"text": "{{n}}"}]}"#, "lib/d.csv": "n\n1\n2"]
        #expect(try Opened(card: #""include": "lib/t.json""#, and: files).words == [["1"], ["2"]])
    }

    @Test func aFileThatIsReachedTwiceCountsOnce() throws {
        var files = ["40.json": #"{"elements": [{"text": "a"}]}"#]
        for level in 0..<40 {
            files["\(level).json"] = #"{"include": ["\#(level + 1).json", "./\#(level + 1).json"]}"#
        }
        #expect(try Opened("0.json", among: files).words == [["a"]])
    }

    @Test(arguments: [
        (#""none.json""#, "a.json:1:13: error: no included file at none.json"),
        (#""{{theme}}.json""#, "a.json:1:13: error: include takes no placeholders"),
        (#"3"#, "a.json:1:13: error: expected the path of a file to include"),
        (#""list.json""#, "a.json:1:13: error: list.json holds no keys of a card"),
        (#""b.json""#, "b.json:1:13: error: the files include each other in a cycle: a.json → b.json → a.json"),
        (#""broken.json""#, "broken.json:1:2: error:"),
    ])
    func mistakesAreExplained(include: String, start: String) throws {
        let files = ["list.json": "[]", "b.json": #"{"include": "a.json"}"#, "broken.json": "{"]
        #expect(try Opened(card: #""include": \#(include)"#, and: files).messages.map { $0.hasPrefix(start) } == [true])
    }

    @Test func aMessagePointsIntoTheIncludedFile() throws {
        let files = ["t.json": "{\n\"elements\": [{\"text\": \"\", \"colour\": 1}]}"]
        let message = try #require(Opened(card: #""include": "t.json""#, and: files).messages.first)
        #expect(message.hasPrefix("t.json:2:27: warning: unknown key"))
        #expect(message.hasSuffix("(used at a.json:1:13)"))
    }

    @Test func theRootBindsIncludedFiles() throws {
        let folder = try TemporaryFolder(["in/a.json": #"{"include": "../t.json"}"#, "t.json": #"{"elements": []}"#])
        #expect(Opened("in/a.json", in: folder, root: "in").messages.map { $0.contains("outside the root") } == [true])
    }

    @Test func eachCardOfAListAndABackMayInclude() throws {
        let files = [
            "a.json": #"[{"include": "t.json", "back": {"include": "t.json"}}, {"include": "none.json"}]"#,
            "t.json": #"{"elements": [{"text": "t"}]}"#,
        ]
        let opened = try Opened("a.json", among: files)
        #expect(opened.words == [["t"], []])
        #expect(opened.cards[0].back?.words == ["t"])
        #expect(opened.file.parts().includes.map(opened.short).sorted() == ["none.json", "t.json"])
    }
}
