import CardPressModel
import CardPressResolve
import Testing

struct VariableTests {
    private static let keys = #""variables": {"a": "var", "t": {"c": "red"}}, "elements": [{"text": "{{a}} {{t.c}}"}]"#

    private func setting(_ name: String, _ value: String) -> ReadingOptions {
        var options = ReadingOptions()
        options.settings = [ReadingOptions.Setting(name: name, value: value)]
        return options
    }

    @Test func variablesMakeATemplateThatIsNamedAsAPlainCard() throws {
        let opened = try Opened(card: Self.keys)
        #expect(opened.messages == [])
        #expect(opened.words == [["var red"]])
        #expect(opened.file.pendingCards().map(\.number) == [nil])
    }

    @Test func aRecordWinsUnlessItsCellIsEmptyAndASettingWinsOverBoth() throws {
        let data = "n,A\n1,own\n2, "
        #expect(try Opened(template: Self.keys, data: data).words == [["own red"], ["var red"]])
        #expect(try Opened(template: Self.keys, data: data, options: setting("a", "")).words == [[" red"], [" red"]])
        #expect(try Opened(card: Self.keys, options: setting("T.c", "blue")).words == [["var blue"]])
    }

    @Test func aSettingAloneMakesATemplate() throws {
        let keys = #""elements": [{"text": "{{a}}"}]"#
        #expect(try Opened(card: keys, options: setting("a", "{{b}}")).words == [["{{b}}"]])
        #expect(
            try Opened(card: keys, options: setting("b", "")).messages.map { $0.contains("there are: b") } == [true])
    }

    @Test func aListFillsAPair() throws {
        let opened = try Opened(card: #""variables": {"s": [30, 40]}, "size": "{{s}}", "elements": []"#)
        #expect(opened.cards[0].front?.card.size == CardSize(width: 30, height: 40))
    }

    @Test func dataMayStandInPlace() throws {
        let keys = "\"elements\": [{\"text\": \"{{n}}/{{@total}}\"}], \"data\": [\n{\"n\": \"{{a}}\"},\n{\"n\": 2}]"
        let opened = try Opened(card: keys)
        #expect(opened.words == [["{{a}}/2"], ["2/2"]])
        #expect(opened.file.pendingCards().map(\.location.line) == [2, 3])
        #expect(
            try Opened(card: #""elements": [], "data": []"#).messages == [
                "a.json:1:26: error: the data has no records; add some"
            ])
    }

    @Test(arguments: [
        ("w | replace: ' ', '-'", "a-b,c"), ("w | replace: ',', '|'", "a b|c"), ("w | replace: 'b', n", "a 7,c"),
        ("list | count", "2"), ("w | count", "1"), ("none | count", "0"), ("w | split: ',' | count", "2"),
        ("n | plus: 1", "8"), ("n | minus: n", "0"), ("n | times: 0.1", "0.7"), ("none | plus: 2", "2"),
        ("n | plus: none", "7"), ("list | times: 2", "2, 4"), ("n | above: 7", "false"), ("n | below: 7.5", "true"),
        ("none | below: 1", "true"), ("none | default: list | count", "2"),
    ])
    func filters(placeholder: String, text: String) throws {
        let variables = #""variables": {"w": "a b,c", "n": 7, "none": "", "list": [1, 2]}"#
        #expect(try Opened(card: #"\#(variables), "elements": [{"text": "{{\#(placeholder)}}"}]"#).words == [[text]])
    }

    @Test(arguments: [
        ("'x' | plus: 1", #"plus needs a number, not "x""#), ("'x' | replace: 'a'", "needs two arguments"),
        ("'1e308' | times: 1e308", "too large"), ("'x' | count: 1", "takes no argument"),
    ])
    func filtersExplainMistakes(placeholder: String, words: String) throws {
        let opened = try Opened(card: #""variables": {}, "elements": [{"text": "{{\#(placeholder)}}"}]"#)
        #expect(opened.messages.map { $0.contains(words) } == [true])
    }

    @Test func aLookupWinsOverAFilterOfItsName() throws {
        let keys =
            #""variables": {"a": "x"}, "lookups": {"count": {"x": "y"}}, "elements": [{"text": "{{a | count}}"}]"#
        #expect(try Opened(card: keys).words == [["y"]])
    }

    @Test(arguments: [0, 30]) func namesAreFoundAlikeAmongFewAndMany(count: Int) throws {
        let others = (0..<count).map { #""n\#($0)": {}, "# }.joined()
        let keys = """
            "variables": {"Straße": {"a": "first"}, \(others) "k": "v", "STRASSE": {"a": "V"}},
            "lookups": {\(others) "Table": {"v": "small", \(others) "V": "capital"}},
            "elements": [{"text": "{{strasse.a | table}} {{K | TABLE}}"}, {"with": {\(others) "K": 1}, "text": "{{k}}"}]
            """
        #expect(try Opened(card: keys).words == [["capital small", "1"]])
    }
}
