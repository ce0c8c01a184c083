import Testing

struct RepeatTests {
    private static let record = """
        [{"n": 2, "zero": 0, "none": "", "word": "fire", "one": [3], "cost": "3", "rows": [[1, 2], [3]], "empty": [],
          "no": [false], "attacks": [{"name": "Bite", "hits": 1}, {"name": "Claw", "hits": 2}], "boss": {"name": "Owl"}}]
        """

    private func open(_ elements: String) throws -> Opened {
        try Opened(template: #""elements": [\#(elements)]"#, data: Self.record, dataName: "d.json")
    }

    @Test(arguments: [
        (#"3"#, ["1", "2", "3"]),
        (#""{{n}}""#, ["1", "2"]),
        (#""{{zero}}""#, []),
        (#""{{none}}""#, []),
        (#"false"#, []),
        (#""{{zero | above: 0}}""#, []),
        (#""{{empty}}""#, []),
        (#""{{word}}""#, ["fire"]),
        (#""{{one}}""#, ["3"]),
        (#""{{cost | split: ' '}}""#, ["3"]),
        (#""{{attacks.name | upper}}""#, ["BITE", "CLAW"]),
        (#""{{n | plus: 1}}""#, ["1", "2", "3"]),
        (#"["a", "{{word}}"]"#, ["a", "fire"]),
    ])
    func whatEachRepeatsFor(each: String, items: [String]) throws {
        let opened = try open(#"{"each": \#(each), "text": "{{item}}"}"#)
        #expect(opened.messages == [])
        #expect(opened.words == [items])
    }

    @Test(arguments: [
        (#"{"each": "{{attacks}}", "text": "{{@position}} {{item.name}}"}"#, ["1 Bite", "2 Claw"]),
        (#"{"each": "{{attacks}}", "as": "A", "text": "{{a.name}}", "if": "{{a.hits | above: 1}}"}"#, ["Claw"]),
        (#"{"each": "{{rows}}", "elements": [{"each": "{{item}}", "text": "{{item}}"}]}"#, ["1", "2", "3"]),
        (#"{"each": 2, "as": "y", "elements": [{"each": "{{y}}", "text": "{{y}}{{item}}"}]}"#, ["11", "21", "22"]),
        (#"{"each": "{{boss}}", "text": "{{item.name}}"}"#, ["Owl"]),
        (#"{"with": {"k": "{{one}}"}, "each": "{{k}}", "text": "{{item}}"}"#, ["3"]),
        (#"{"each": "{{attacks}}", "with": {"k": "{{item.hits}}"}, "text": "{{k}}"}"#, ["1", "2"]),
        (#"{"each": "{{attacks}}", "with": "{{item}}", "text": "{{name}}"}"#, ["Bite", "Claw"]),
        (#"{"with": {"n": "{{n}}0"}, "text": "{{n}}"}, {"text": "{{n}}"}"#, ["20", "2"]),
        (#"{"with": {"k": ""}, "if": "{{k}}", "text": "a"}"#, []),
        (#"{"with": {"if": "", "text": "a"}, "text": "{{text}}"}"#, ["a"]),
        (
            #"{"if": "{{attacks}}", "text": "a"}, {"if": "{{no}}", "text": "b"}, {"if": "{{empty}}", "text": "c"}"#,
            ["a", "b"]
        ),
        (#"{"text": "{{attacks.1.name}}{{attacks.7.name}}{{rows.0.1}}"}"#, ["Claw2"]),
    ])
    func itemsAndFieldsReachWhatIsInside(elements: String, words: [String]) throws {
        let opened = try open(elements)
        #expect(opened.messages == [])
        #expect(opened.words == [words])
    }

    @Test(arguments: [
        (#"{"each": -1, "text": ""}"#, "each cannot repeat -1 times"),
        (#"{"each": 1.5, "text": ""}"#, "each cannot repeat 1.5 times"),
        (#"{"each": "{{attacks}}", "text": "{{item.nmae}}"}"#, #""item.nmae"; did you mean "item.name"?"#),
        (#"{"each": "{{attacks}}", "as": "a", "text": "{{name}}"}"#, #"did you mean "a.name"?"#),
        (#"{"each": "{{attacks}}", "text": "{{item}}"}"#, "name one of its fields"),
        (#"{"each": "attacks", "text": ""}"#, #"write "{{attacks}}" for the field"#),
        (#"{"each": 1, "text": ""}, {"text": "{{@position}}"}"#, #"only an element with "each""#),
        (#"{"each": 1, "text": ""}, {"text": "{{item}}"}"#, #"unknown field "item""#),
        (#"{"each": 1, "as": 3, "text": ""}"#, "expected a name for the item"),
        (
            #"{"with": "{{bos}}", "text": "{{name}}"}, {"with": "{{bos}}", "text": "{{name}}"}"#,
            #"did you mean "boss"?"#
        ),
        (#"{"with": 3, "text": ""}"#, "expected fields with their values"),
    ])
    func mistakesAreExplained(elements: String, words: String) throws {
        #expect(try open(elements).messages.map { $0.contains(words) } == [true])
    }

    @Test func inAPlainCardBracesAreTextExceptUnderEachAndWith() throws {
        let elements = #"{"text": "{{a}}"}, {"each": 1, "text": "{{item}}"}, {"with": {"a": 2}, "text": "{{a}}"}"#
        let opened = try Opened(card: #""elements": [\#(elements)]"#)
        #expect(opened.words == [["{{a}}", "1", "2"]])
        #expect(opened.messages.map { $0.contains("the card has no data") } == [true])
    }

    @Test func textFromDataIsNeverAPlaceholder() throws {
        let element = #"{"with": {"a": "{{t}}"}, "each": "{{a}}", "text": "{{item}}"}"#
        #expect(try Opened(template: #""elements": [\#(element)]"#, data: "t,u\n{{u}},x").words == [["{{u}}"]])
    }

    @Test func aCellKeepsItsNumberThroughWith() throws {
        let element = #"{"with": {"o": "{{fade}}"}, "text": "{{o}}", "opacity": "{{o}}"}"#
        let opened = try Opened(template: #""elements": [\#(element)]"#, data: "a;fade\nx;0,5")
        #expect(opened.words == [["0,5"]])
        #expect(opened.cards[0].front?.elements.map(\.keys.opacity) == [0.5])
    }

    @Test func pathsCountTheElementsAfterRepeats() throws {
        let opened = try open(#"{"each": 2, "text": ""}, {"each": 0, "text": ""}, {"text": ""}"#)
        #expect(opened.cards[0].front?.elements.map(\.source.label) == ["elements[0]", "elements[1]", "elements[3]"])
    }

    @Test func theFilesOfHiddenRepeatsAreListed() throws {
        let opened = try open(
            #"{"if": "{{none}}", "elements": [{"each": "{{attacks}}", "image": "{{item.name}}.png"}]}"#)
        #expect(opened.cards[0].files.map { opened.short($0.path) } == ["Bite.png", "Claw.png"])
        #expect(opened.neededPaths == [[]])
    }

    @Test func aGroupsMarkupAndLanguageReachThePlaceholdersInside() throws {
        let group = #"{"markup": true, "language": "tr", "elements": [{"text": "<b>{{t | upper}}</b>"}]}"#
        #expect(try Opened(template: #""elements": [\#(group)]"#, data: "t\n<i>").words == [["<İ>"]])
    }
}
