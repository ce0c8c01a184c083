import CardPressResolve
import Testing

struct LanguageTests {
    private static let data = "city,tr,none\nizmir,tr,"
    private static let text = #"{"text": "{{city | upper}}"}"#

    @Test(arguments: [
        (#""elements": [\#(text)]"#, ["IZMIR"]),
        (#""elements": [\#(text)], "language": "tr""#, ["İZMİR"]),
        (#""language": "{{tr}}", "elements": [\#(text)]"#, ["İZMİR"]),
        (#""elements": [{"text": "{{city | upper}}", "Language": "az-Latn"}, \#(text)]"#, ["İZMİR", "IZMIR"]),
        (#""language": "tr", "elements": [{"text": "{{city | upper}}", "language": "en"}]"#, ["IZMIR"]),
        (#""language": "tr", "elements": [{"text": "{{'I' | lower}}", "language": "{{none}}"}]"#, ["ı"]),
        (#""language": "{{tr}}", "elements": [], "back": {"elements": [\#(text)]}"#, ["İZMİR"]),
        (#""language": "{{tr}}", "elements": [], "back": "b.json""#, ["İZMİR"]),
    ])
    func letterCaseFollowsTheNearestLanguage(keys: String, expected: [String]) throws {
        let opened = try Opened(template: keys, data: Self.data, and: ["b.json": #"{"elements": [\#(Self.text)]}"#])
        #expect(opened.cards.first?.faces.flatMap(\.words) == expected)
    }

    @Test(arguments: [("", "İZMİR"), (#""language": "en", "#, "IZMIR")])
    func theOptionIsForCardsThatNameNoLanguage(keys: String, expected: String) throws {
        var options = ReadingOptions()
        options.language = "tr"
        let opened = try Opened(template: keys + #""elements": [\#(Self.text)]"#, data: Self.data, options: options)
        #expect(opened.cards.first?.front?.words == [expected])
    }

    @Test func pathsAndColoursAreTheSameInEveryLanguage() throws {
        let keys =
            #""language": "tr", "backgroundColor": "{{a | lower}}", "elements": [{"image": "{{a | lower}}.png"}]"#
        let opened = try Opened(template: keys, data: "a\nPINK")
        #expect(opened.messages == [])
        #expect(opened.neededPaths == [["pink.png"]])
    }
}
