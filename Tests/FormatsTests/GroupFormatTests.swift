import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats
import Foundation
import Testing

struct GroupFormatTests {
    private static let unresolved = """
        {"include": "theme.json", "variables": {"w": 30, "tint": "red"}, "backgroundColor": "{{tint}}",
         "styles": {"badge": {"fontSize": "{{w}}", "opacity": 0.5, "elements": [{"text": "{{n}}"}]}},
         "elements": [
           {"style": "badge", "with": {"n": [1, {"a": 2}]}, "opacity": 1, "shadow": null, "gap": 3},
           {"each": "{{list}}", "as": "x", "text": "{{x}}", "transform": {"size": ["{{w}}", 10], "rotation": 0}},
           "{{tint | parts}}"]}
        """

    private func element(_ json: String) throws -> Element {
        try #require(Card(json: #"{"elements": [\#(json)]}"#).elements.first)
    }

    @Test func everyKeyOfAGroupIsReadAndWritten() throws {
        let json = """
            {"stack": "Horizontal", "gap": 4, "alignItems": "baseline", "justifyContent": "space_between", "wrap": true,
             "padding": [1, 2], "backgroundColor": "white", "frame": "heart", "cornerRadius": 3, "clip": true,
             "textFont": "serif", "grow": 2, "alignSelf": "end", "minSize": ["auto", 5], "maxSize": [6, "AUTO"],
             "transform": {"size": ["auto", 9], "position": ["100%", 0], "anchor": "top-right", "offset": [-2, 2]},
             "elements": [{"shape": "line"}]}
            """
        var group = GroupElement(stack: .horizontal, gap: 4, alignItems: .baseline, justifyContent: .spaceBetween) {
            ShapeElement(.line)
        }
        group.wrap = true
        group.padding = Padding(x: 1, y: 2)
        group.panel = Panel(.white, frame: .heart, cornerRadius: 3)
        group.clip = true
        group.textFont = "serif"
        let transform = Transform(position: [.percent(100), 0], anchor: .topRight, offset: [-2, 2], size: [.auto, 9])
        var expected = Element(.group(group), transform: transform)
        expected.grow = 2
        expected.alignSelf = .end
        expected.minSize = [.auto, 5]
        expected.flex.maxSize = [6, .auto]

        #expect(try element(json) == expected)
        #expect(try Card(json: Card(elements: [expected]).jsonText).elements == [expected])
    }

    @Test(arguments: [
        ("3", Padding(3)), ("[1, 2]", Padding(x: 1, y: 2)), (#"{"x": 1, "y": 2}"#, Padding(x: 1, y: 2)),
        (#"{"Top": 1, "left": "2"}"#, Padding(top: 1, left: 2)),
    ])
    func aPaddingHasThreeForms(json: String, padding: Padding) throws {
        var text = TextElement("")
        text.padding = padding
        #expect(try element(#"{"text": "", "padding": \#(json)}"#).content == .text(text))
        #expect(try Card(json: Card(elements: [Element(.text(text))]).jsonText).elements[0].content == .text(text))
    }

    @Test(arguments: [
        (#"{"elements": [], "padding": [1, 2, 3, 4]}"#, "expected a padding"),
        (#"{"elements": [], "stack": "row"}"#, "vertical, horizontal"),
        (#"{"elements": [{"text": "", "grow": -1}]}"#, "elements[0].elements[0].grow"),
        (#"{"type": "group"}"#, #"it has no "elements""#),
        (#"{"text": "", "fontSize": "auto"}"#, "is not a length"),
    ])
    func mistakesAreExplained(json: String, words: String) {
        #expect(message { try element(json) }.contains(words))
    }

    @Test func aDefaultThatWasSetIsSaved() throws {
        let texts = [TextElement("a", color: .color(.black)), TextElement("b")].map { Element(.text($0)) }
        #expect(texts.map { $0.values.json["textColor"] != nil } == [true, false])
        #expect(texts[0].with(\.text, "b") != texts[1])
    }

    @Test func whatOnlyResolvingCanApplyIsSavedAsItWasWritten() throws {
        let card = try Card(json: Self.unresolved)
        let coded = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(card))

        #expect(card.elements.map(\.style) == [["badge"], [], []])
        #expect(card.elements[0].fields == ["n": [1, ["a": 2]]])
        #expect(card.elements[1].each == "{{list}}")
        #expect(card.variables["w"] == 30)
        #expect(card.jsonText == Self.unresolved)
        #expect(coded == card)
    }

    @Test func aChangeToSuchACardLeavesTheRestAsItWas() throws {
        var card = try Card(json: Self.unresolved)
        card.elements[0].id = "first"
        card.elements[1].transform.rotation = 90
        card.styles["badge"]?.opacity = 1
        card.variables["w"] = 40

        let expected = Self.unresolved
            .replacing(#""gap": 3"#, with: #""gap": 3, "id": "first""#)
            .replacing(#""rotation": 0"#, with: #""rotation": 90"#)
            .replacing(#""opacity": 0.5, "#, with: #""opacity": 1, "#)
            .replacing(#""w": 30"#, with: #""w": 40"#)
        #expect(card.jsonText == expected)
    }

    @Test(arguments: [#""style": "a""#, #""style": "a", "border": null"#, #""style": "a", "border": {}"#])
    func nilSwitchesOffWhatAStyleSays(keys: String) throws {
        #expect(try element("{\(keys)}").with(\.border, nil) == element(#"{"style": "a", "border": null}"#))
    }

    @Test func aKeyThatIsSetBackToItsDefaultStillOverridesAStyle() throws {
        var styled = try element(#"{"style": "faded", "opacity": 0.5}"#)
        styled.opacity = 1
        #expect(styled.values.json["opacity"] == JSON(1))
    }
}
