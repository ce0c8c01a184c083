import CardPressResolve
import Testing

struct TemplateTests {
    @Test func conditionsAndEmptyImagesLeaveElementsOut() throws {
        let elements = """
            {"id": "if", "text": "a", "if": "{{v}}"},
            {"id": "unless", "text": "a", "unless": "{{v}}"},
            {"image": "art/{{art}}.png"}
            """
        let opened = try Opened(template: #""elements": [\#(elements)]"#, data: "v,art,n\n0,,1\n,,2\nFALSE,,3")
        #expect(opened.cards.map { $0.front?.elements.map(\.source.id) } == [["if"], ["unless"], ["unless"]])
    }

    @Test func whatIsHiddenIsNotFilledIn() throws {
        let keys = #""lookups": {"l": {}}, "elements": [{"text": "{{a | l}}", "if": "{{b}}"}]"#
        #expect(try Opened(template: keys, data: "a,b\nx,").messages == [])
    }

    @Test func anEmptyCellLeavesItsKeyAtTheDefault() throws {
        let opened = try Opened(template: #""backgroundColor": "{{c}}""#, data: "c,n\n ,1")
        #expect(opened.cards.first?.front?.card.background == .cardYellow)
    }

    @Test func aListInAFieldGivesSeveralTags() throws {
        let keys = #""tags": ["x", "{{t}}"], "elements": []"#
        let opened = try Opened(template: keys, data: #"[{"t": ["a", "b"]}]"#, dataName: "d.json")
        #expect(opened.cards.first?.front?.card.tags == ["x", "a", "b"])
    }

    @Test(arguments: ["markup", "MARKUP", "mark_up"]) func aValueStaysTextInMarkup(key: String) throws {
        let keys = #""elements": [{"text": "<i>{{a}}</i>", "\#(key)": true}]"#
        #expect(try Opened(template: keys, data: "a\n<b>&lt;").cards.first?.front?.words == ["<b>&lt;"])
    }

    @Test func aBadValueNamesItsRowAndTheTemplate() throws {
        let opened = try Opened(template: #""backgroundColor": "{{c}}""#, data: "c\nred\nrde")
        let expected =
            #"d.csv:3: error: backgroundColor: "rde" is not a colour; did you mean "red"? (template: t.json:1:38)"#
        #expect(opened.messages == [expected])
    }

    @Test func oneWrongCellIsOneProblem() throws {
        let keys = """
            "lookups": {"l": {}},
            "backgroundColor": {"linear": ["{{a | l}}", "red"]},
            "elements": ["{{a | l}}", {"text": "a", "transform": {"offset": {"x": "{{a | l}}", "y": 0}}}]
            """
        #expect(try Opened(template: keys, data: "a\nx").messages.map { $0.contains("has no key") } == [true])
    }

    @Test(arguments: [
        ("a,b\n1,2,3", "d.csv:2: error"), ("a,a\n1,2", "more than one column"),
        ("b,c\n1,2", "the fields of d.csv are: b, c"), ("a\n", "d.csv: error: the data has no records"),
    ])
    func dataThatDoesNotSuitIsRefused(data: String, problem: String) throws {
        let opened = try Opened(template: #""elements": [{"text": "{{a}}"}]"#, data: data)
        #expect(opened.messages.map { $0.contains(problem) } == [true])
    }

    @Test func theFieldsOfTheTemplateAndItsBackFindTheHeader() throws {
        let opened = try Opened(
            template: #""back": "b.json", "elements": [{"text": "{{Name}}"}]"#,
            data: "My deck;draft\nname;qty\nÉ;007",
            and: ["b.json": #"{"elements": [{"text": "{{QTY}} of {{@total}}"}]}"#])
        #expect(opened.cards.map { $0.faces.flatMap(\.words) } == [["É", "007 of 1"]])
    }

    @Test func givenDataTakesThePlaceOfTheTemplatesOwn() throws {
        let folder = try Opened(
            template: #""elements": [{"text": "{{a}}"}]"#, data: "a\nown", and: ["e.csv": "a\ngiven"]
        ).folder
        var options = ReadingOptions()
        options.data = folder["e.csv"]
        #expect(Opened("t.json", in: folder, options: options).cards.map(\.front?.words) == [["given"]])
    }

    @Test(arguments: [("", "a\u{2028}x <b>"), (#", "markup": false"#, "a<br><i>x</i> <b>")])
    func threeBracesMakeTheWholeTextMarkupUnlessItIsTurnedOff(keys: String, expected: String) throws {
        let element = #"{"text": "{{{a}}}<br><i>x</i> {{b}}"\#(keys)}"#
        let opened = try Opened(template: #""elements": [\#(element)]"#, data: "a,b\n<b>a</b>,<b>")
        #expect(opened.cards.first?.front?.words == [expected])
    }

    @Test(arguments: ["if", "unless"]) func aConditionOnTheCardItselfIsExplained(key: String) throws {
        let opened = try Opened(template: #""\#(key)": "{{a}}", "elements": []"#, data: "a\ntrue\nfalse")
        #expect(opened.cards.map { $0.front != nil } == [true, true])
        #expect(opened.messages.map { $0.contains("in the card; put it on the elements") } == [true, true])
    }

    @Test(arguments: [
        ("{{@key}} {{HP}} {{@index}}/{{@total}}", [["owl 1 1/2"], ["eel 2 2/2"]]),
        ("{{@key}}", [["owl"], ["eel"]]),
        ("{{owl.hp}}{{eel.hp}}", [["12"]]),
        ("{{@index}}", [["1"]]),
    ])
    func anObjectOfObjectsIsRecordsByKeyIfTheFieldsSaySo(text: String, expected: [[String]]) throws {
        let data = #"{"$schema": "s", "owl": {"hp": 1}, "eel": {"hp": 2}}"#
        let opened = try Opened(template: #""elements": [{"text": "\#(text)"}]"#, data: data, dataName: "d.json")
        #expect(opened.cards.map(\.front?.words) == expected)
    }

    @Test(arguments: [
        (#"{"owl": {"hp": 1}}"#, ["mp"]), (#"{"title": "x", "stats": {"hp": 1}}"#, ["hp", "mp"]),
    ])
    func onlyFieldsThatTheBetterReadingLacksAreUnknown(data: String, unknown: [String]) throws {
        let opened = try Opened(template: #""elements": [{"text": "{{hp}}{{mp}}"}]"#, data: data, dataName: "d.json")
        #expect(opened.file.diagnostics.map(\.message) == unknown.map { "unknown field \"\($0)\"" })
    }

    @Test(arguments: [
        ("d.csv", "name,n\n red fox ,1"), ("d.csv", "name,n\n\"red fox \",1"), ("d.json", #"[{"name": "red fox "}]"#),
    ])
    func spacesAroundACellAreNoPartOfAPath(dataName: String, data: String) throws {
        let elements = #"""
            "elements": [{"image": "{{name}}.png"}, {"with": {"n": "{{name}}"}, "image": "{{n | replace: ' ', '-'}}.png"}]
            """#
        let opened = try Opened(template: elements, data: data, dataName: dataName)
        #expect(opened.neededPaths == [["red fox.png", "red-fox.png"]])
    }

    @Test(arguments: [("FALSCH", false), ("FAUX", false), ("ЛОЖЬ", false), ("FAŁSZ", false), ("WAHR", true)])
    func aSpreadsheetsWordIsATruthValue(word: String, isTrue: Bool) throws {
        let elements = #"""
            "elements": [
                {"text": "if", "if": "{{v}}"}, {"text": "{{v | is: 'false'}}"}, {"text": "<b>a</b>", "markup": "{{v}}"},
                {"text": "{{w}}", "if": "{{w}}"}
            ]
            """#
        let expected = isTrue ? ["if", "false", "a", "Faux"] : ["true", "<b>a</b>", "Faux"]
        #expect(try Opened(template: elements, data: "v,w\n\(word),Faux").words == [expected])
    }

    @Test(arguments: [
        (#""data": ["d.csv", "e.csv"], "name": "{{a}}""#, "not a list of names"),
        (#""data": [1, 2], "name": "{{a}}""#, "expected a data file or a list of records"),
        (#""data": "d.csv", "name": "{{a | replace: '\\', '/'}}""#, "escapes the quote after it"),
        (#""data": "d.csv", "name": "{{a | split: \"\\\"}}""#, "escapes the quote after it"),
        (#""data": "d.csv", "name": "{{a | default: 'x}}""#, "a quote in"),
        (#""data": "d.csv", "lookups": {"l": ["x"]}, "name": "{{a | l}}""#, "expected a lookup table"),
        (#""variables": {"a": 1}, "lookups": {"l": 5}, "name": "{{a | l}}""#, "expected a lookup table"),
        (#""data": "d.csv", "variables": ["b"], "name": "{{b}}""#, "expected fields with their values"),
    ])
    func aMistakeIsToldOnceByItsCause(keys: String, cause: String) throws {
        let opened = try Opened(card: keys + #", "elements": []"#, and: ["d.csv": "a\n1\n2"])
        #expect(opened.messages.map { $0.contains(cause) } == [true])
    }
}
