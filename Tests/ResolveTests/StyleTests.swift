import CardPressFormats
import CardPressModel
import Testing

struct StyleTests {
    private static let styles = """
        "styles": {
          "big": {"fontSize": 40, "opacity": 0.5, "transform": {"size": [10, 20], "rotation": 5}},
          "small": {"fontSize": 10},
          "Bigger": {"style": "big", "fontSize": 50},
          "badge": {"with": {"n": 0, "unit": "g"}, "elements": [{"text": "{{n}}{{unit}}", "style": "small"}]},
          "pips": {"each": "{{n}}", "text": "{{item}}"},
          "row": {"as": "a", "text": "{{a}}"},
          "off": {"if": false},
          "panel": {"padding": 4}
        }
        """

    private func open(_ elements: String) throws -> Opened {
        try Opened(card: #"\#(Self.styles), "elements": [\#(elements)]"#)
    }

    @Test(
        arguments: [
            (#""style": "big""#, 40), (#""style": ["big", "small"]"#, 10), (#""style": ["small", "big"]"#, 40),
            (#""fontSize": 7, "style": "big""#, 7), (#""style": "bigger""#, 50), (#""style": ["bigger", "big"]"#, 40),
            (#""style": "big", "font_size": null"#, nil), (#""style": "{{s}}", "with": {"s": "small"}"#, 10),
        ] as [(String, Length?)])
    func laterStylesWinAndOwnKeysWinOverAll(keys: String, fontSize: Length?) throws {
        let opened = try open(#"{"text": "a", \#(keys)}"#)
        #expect(opened.messages == [])
        #expect(opened.cards[0].front?.textKeys.map(\.fontSize) == [fontSize])
    }

    @Test func aTransformMergesKeyByKey() throws {
        let opened = try open(#"{"text": "a", "style": "bigger", "transform": {"rotation": 0, "offset": [1, 2]}}"#)
        let transforms = opened.cards[0].plainCard?.elements.map(\.transform)
        #expect(transforms == [Transform(offset: [1, 2], size: [10, 20], rotation: 0)])
    }

    @Test(arguments: [
        (#"{"style": "badge"}, {"style": "badge", "with": {"n": 3}}"#, ["0g", "3g"]),
        (#"{"style": "pips", "with": {"n": 2}}"#, ["1", "2"]),
        (#"{"style": "row", "each": ["x", "y"]}"#, ["x", "y"]),
        (#"{"each": ["badge", "pips"], "style": "{{item}}", "with": {"n": 1}}"#, ["1g", "pips"]),
        (#"{"style": "panel", "elements": [{"style": "panel", "text": "a"}]}"#, ["a"]),
        (#"{"style": "nope", "if": false}"#, []),
        (#"{"style": "off", "text": "a"}, {"style": "off", "text": "b", "if": null}"#, ["b"]),
    ])
    func stylesServeAsComponents(elements: String, words: [String]) throws {
        let opened = try open(elements)
        #expect(opened.messages == [])
        #expect(opened.words == [words])
    }

    @Test func aCellOrALookupMayChooseTheStyle() throws {
        let keys = """
            "styles": {"a": {"text": "A{{k}}"}, "b": {"text": "B"}}, "lookups": {"parts": {"a": {"style": "b"}}},
            "elements": [{"style": "{{k}}"}, "{{k | parts}}"]
            """
        #expect(try Opened(template: keys, data: "k\na").words == [["Aa", "B"]])
    }

    @Test func anUnknownStyleListsTheKnownOnes() throws {
        let opened = try Opened(card: #""styles": {"big": {}, "small": {}}, "elements": [{"style": "bgi"}]"#)
        #expect(
            opened.messages == [
                #"a.json:1:61: error: unknown style "bgi"; did you mean "big"? the styles are: big, small"#
            ])
    }

    @Test(arguments: [
        (#""a": {"style": "a"}"#, #""a" → "a""#),
        (#""a": {"style": "b"}, "b": {"style": ["c"]}, "c": {"style": "b"}"#, #": "b" → "c" → "b";"#),
        (#""a": {"elements": [{"style": "b"}, {"style": "b"}]}, "b": {"style": "a"}"#, #""a" → "b" → "a""#),
    ])
    func aCycleIsShown(styles: String, cycle: String) throws {
        let opened = try Opened(card: #""styles": {\#(styles)}, "elements": [{"style": "a"}]"#)
        #expect(opened.messages.map { $0.contains(cycle) } == [true])
    }

    @Test func aMessagePointsAtTheWrongLineAndSaysWhereItWasUsed() throws {
        let keys = """
            "styles": {
            "inner": {"text": "", "fontSize": "big"},
            "outer": {"elements": [{"style": "inner"}]}},
            "elements": [{"style": "outer"}]
            """
        let message = try #require(Opened(card: keys).messages.first)
        #expect(message.hasPrefix("a.json:2:35: error: elements[0].elements[0].fontSize:"))
        #expect(message.hasSuffix("(used at a.json:3:34, from a.json:4:24)"))
    }

    @Test func aStyleThatIsNotUsedMayAskForAnyField() throws {
        let keys = #""styles": {"a": {"text": "{{other | nope}}"}, "b": {"text": "{{other}}"}}, "elements": []"#
        #expect(try Opened(template: keys, data: "k\n1").messages == [])
    }

    @Test(arguments: [#"{"elements": [{"style": "a"}]}"#, #""backs/b.json""#])
    func aBackInheritsStylesVariablesAndLookups(back: String) throws {
        let keys = """
            "styles": {"a": {"elements": [{"text": "{{v | l}}"}, {"image": "p.png"}]}}, "variables": {"v": "x"},
            "lookups": {"l": {"x": "y"}}, "elements": [], "back": \(back)
            """
        let opened = try Opened(card: keys, and: ["backs/b.json": #"{"elements": [{"style": "a"}]}"#])
        #expect(opened.messages == [])
        #expect(opened.cards[0].back?.words == ["y"])
        #expect(opened.neededPaths[0].last == "p.png")
    }

    @Test(arguments: [
        (#"{"text": "", "style": "big small"}"#, #"["big", "small"]"#),
        (#"{"text": "", "grow": 1}"#, #"grow does nothing without a "stack" around it"#),
        (#"{"elements": [], "gap": 1}"#, #"gap does nothing without a "stack""#),
        (#"{"text": "", "transform": {"anchor": "top"}}"#, #"anchor does nothing without a "position""#),
        (#"{"text": "", "width": 1}"#, #""size": [width, height]"#),
        (#"{"stack": "vertical", "children": []}"#, #"the group has no "elements""#),
    ])
    func aNewcomersSlipsAreExplained(element: String, words: String) throws {
        #expect(try open(element).messages.map { $0.contains(words) } == [true])
    }
}
