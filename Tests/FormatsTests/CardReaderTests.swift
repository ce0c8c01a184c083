import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats
import Foundation
import Testing

func read(_ text: String) throws -> (card: Card?, diagnostics: [Diagnostic]) {
    let json = try JSONParser.parse(TextFile(Blob(Array(text.utf8)), path: "card.json"))
    return CardReader.read(json, origin: Origin(file: "card.json"))
}

struct CardReaderTests {
    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func aCardIsReadAsPeopleTypeIt(encoding: String.Encoding) throws {
        let typed = """
            \u{FEFF}// a card\r
            { "BACKGROUND_COLOR": "Navy", /* note */
              "Elements": [{"Text": "é", "FontSize": "12", "alignment": "LEFT",},], }
            """
        let plain =
            #"{"backgroundColor": "navy", "elements": [{"text": "\u00e9", "fontSize": 12, "alignment": "left"}]}"#
        let folder = try TemporaryFolder()
        try folder.write("a.json", try #require(typed.data(using: encoding)))
        let card = try Card(contentsOf: URL(filePath: folder["a.json"]))
        #expect(try card.backgroundColor == .color(Color(css: "navy")))
        #expect(try card.elements == Card(json: plain).elements)
    }

    @Test(arguments: [
        (#"{"elements": [}"#, "1:15: error: expected a value"),
        (
            #"{"name": "é", "backgroundColor": [255, 128, 0]}"#,
            ##"1:34: error: backgroundColor: the parts of a colour run from 0 to 1; write "#ff8000""##
        ),
        (#"{"backgroundColor": [255, 0, 0, 0.5]}"#, "or [1, 0, 0, 0.5]"),
        (#"{"title": "x"}"#, "this is not a card"),
        (#"{"elemnts": []}"#, #"check the spelling of "elemnts""#),
        (#"{"version": 2, "elements": []}"#, "format version 2"),
        (#"{"data": "a.csv", "elements": []}"#, "this is a deck"),
        (#"{"size": "pokr", "elements": []}"#, #"did you mean "poker"?"#),
        (#"{"elements": [{"image": "a", "frame": "hart"}]}"#, #"did you mean "heart"?"#),
        (#"{"elements": [{"image": "data:,a"}]}"#, "is not base64"),
        (#"{"elements": [{"text": "a", "fontSize": "1,5"}]}"#, "with a point"),
        (#"{"elements": [{"text": "a", "fontSize": -1}]}"#, "elements[0].fontSize: -1 is negative"),
        (#"{"elements": [{"opacity": 1}]}"#, "what kind of element"),
        (#"{"elements": [{"type": "text"}]}"#, #"it has no "text""#),
        (#"{"elements": [{"color": {"linear": ["red"]}}]}"#, "two or more colours"),
        (#"{"elements": [{"color": {"angle": 3}}]}"#, #"either "linear" or "radial""#),
        (#"{"elements": [], "back": {"elements": [], "back": "b.json"}}"#, "a back cannot have a back"),
    ])
    func mistakesAreExplained(json: String, explanation: String) {
        #expect(message { try Card(json: json) }.contains(explanation))
    }

    @Test func thereIsALimitToTheElements() {
        let json = #"{"elements": ["# + String(repeating: #"{"elements": [{"text": ""}]},"#, count: 5001) + "]}"
        #expect(message { try Card(json: json) }.contains("10,000 elements"))
    }

    @Test(arguments: [
        #""shape": "circle", "fillRule": 7"#, #""shape": "circle", "points": 0"#, #""elements": [], "gap": -1"#,
    ])
    func aKeyThatDoesNothingIsOnlyAWarningWhateverItSays(keys: String) throws {
        #expect(try read(#"{"elements": [{\#(keys)}]}"#).diagnostics.map(\.code) == [.ignoredKey])
    }

    @Test func oneMistakeDoesNotHideTheNext() throws {
        let found = try read(
            "{\"elements\": [\n  {\"text\": \"a\", \"textColour\": \"red\"},\n  {\"color\": \"nope\"}]}")
        #expect(
            found.diagnostics.map(\.description) == [
                #"card.json:2:17: warning: unknown key "textColour" in elements[0]; did you mean "textColor"?"#,
                ##"card.json:3:13: error: elements[1].color: "nope" is not a colour; write a CSS colour such as "#ff8000""##,
            ])
    }

    @Test(arguments: [
        (#""font": "serif""#, #"did you mean "textFont"?"#),
        (#""fontFamily": "serif""#, #"did you mean "textFont"?"#),
        (#""text-align": "left""#, #"did you mean "alignment"?"#),
        (#""-webkit-line-clamp": 2"#, #"did you mean "lineLimit"?"#),
        (#""MaxWidth": 9"#, #"write "maxSize": [width, height], where either may be "auto""#),
        (#""marginTop": 9"#, #"use the "padding" or the "gap" of what holds it"#),
        (#""size": [1, 1]"#, #"put it inside "transform""#),
        (#""TEXT": "b""#, "the last one counts, so remove the other"),
    ])
    func aStrayKeyGetsAHint(member: String, hint: String) throws {
        #expect(try read(#"{"elements": [{"text": "a", \#(member)}]}"#).diagnostics.map(\.hint) == [hint])
    }

    @Test(arguments: [(#""shape": "circle""#, "color"), (#""elements": []"#, "backgroundColor")])
    func aWordFromCSSMeansTheKeyThatTheElementCanHave(content: String, key: String) throws {
        let found = try read(#"{"elements": [{\#(content), "background": "red"}]}"#)
        #expect(found.diagnostics.map(\.hint) == ["did you mean \"\(key)\"?"])
    }

    @Test(arguments: [
        (#"{"color": "red"}"#, ElementKind.shape),
        (#"{"border": {}}"#, .shape),
        (#"{"image": "a", "_text": "switched off"}"#, .image),
        (#"{"type": "Text", "text": "a", "image": "b"}"#, .text),
    ])
    func theKindIsToldFromTheKeys(element: String, kind: ElementKind) throws {
        #expect(try read(#"{"elements": [\#(element)]}"#).card?.elements.map(\.kind) == [kind])
    }

    @Test(arguments: ["textFont", "TEXTFONT", "text_font", " Text Font ", "text-font"])
    func aKeyHasManySpellings(spelling: String) {
        #expect(KeySet.text.key(spelled: spelling) == TextStyle.keys.textFont)
    }

    @Test func anErrorDescribesItselfToFoundation() {
        let error: any Error = CardError(.other, "no", hint: "yes")
        #expect(error.localizedDescription == "error: no; yes")
    }
}
