import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats
import Foundation
import Testing

struct WritingTests {
    @Test(arguments: [
        "collage/birthday", "collage/coffee", "game/back", "specimens/effects", "specimens/markup", "specimens/frames",
    ])
    func savingAndCodingRoundTrip(name: String) throws {
        let card = try Card(contentsOfFile: "\(project)/fixtures/\(name).json")
        #expect(try Card(json: card.jsonText) == card)
        #expect(try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(card)) == card)
    }

    @Test(arguments: [
        #""path": "M0 0h1v1z", "fillRule": "evenodd", "border": {"dash": [2, "1mm"]}"#,
        #""shape": "star", "points": 7, "color": {"radial": ["red", "blue"], "center": [0, 1], "dither": true}"#,
        #""shape": "polygon", "points": 3, "snap": false, "shadow": [{"radius": 1}, {"radius": 2}]"#,
        #""image": "a.png", "contentMode": "tile", "tileSize": [8, "auto"], "interpolation": "none""#,
        #""image": "a.png", "capInsets": [1, 2], "frame": {"path": "M0 0h1v1z"}, "mask": "b.png""#,
        #""elements": [], "cornerRadius": [1, 2, 3, 4], "mask": {"text": "A", "blur": 2}, "blendMode": "soft-light""#,
        #""text": "a", "tint": "red", "duotone": ["red", "blue"], "saturation": 0, "brightness": 2, "contrast": 3"#,
        #""text": "a", "textFont": ["A", "B"], "fontWeight": 300, "fontFeatures": ["tnum"], "showIcons": false"#,
        #""text": "a", "fontVariations": {"wdth": 80}, "paragraphSpacing": 1, "overflow": "ellipsis""#,
    ])
    func everyKeyOfArtIsKept(keys: String) throws {
        let icons = #"{":a:": {"image": "a.svg", "size": 2, "tint": "text", "duotone": ["text", "red"]}}"#
        let card = try Card(json: #"{"snap": true, "icons": \#(icons), "elements": [{\#(keys)}]}"#)
        #expect(try Card(json: card.jsonText) == card)
        #expect(card.readingWarnings.isEmpty)

        let given = try JSONParser.parse(TextFile(Blob(Array("{\(keys)}".utf8)), path: "keys")).members
        #expect(card.elements[0].json.members?.map(\.key).sorted() == given?.map(\.key).sorted())
    }

    @Test func defaultsAreLeftOutAndUnknownKeysKept() throws {
        let card = try Card(json: #"{"count": 1, "elements": [{"text": "a", "opacity": 1, "note": 2}]}"#)
        #expect(card.json.members?.map(\.key) == ["backgroundColor", "elements"])
        #expect(card.json[.elements]?.items?.first?.members?.map(\.key) == ["text", "note"])
    }

    @Test func anImageInMemoryIsADataAddress() throws {
        let card = Card(elements: [Element(.image(ImageElement(.bytes([1, 2, 3, 4]))))])
        #expect(card.jsonText.contains("data:;base64,AQIDBA=="))
        #expect(try Card(json: card.jsonText) == card)
    }

    @Test func aPartOfACardDecodesAloneOrSaysWhyNot() throws {
        let decoder = JSONDecoder()
        #expect(try decoder.decode([Paint].self, from: Data(#"["white"]"#.utf8)) == [.color(.white)])
        #expect(message { try decoder.decode([Color].self, from: Data("[null]".utf8)) }.contains("the color is null"))
        #expect(
            message { try decoder.decode([Element].self, from: Data("[{}]".utf8)) }.contains("element: cannot tell"))
    }
}

struct SchemaTests {
    let definitions: JSON

    init() throws {
        let file = try TextFile(Blob(Files.read(project + "/docs/card.schema.json")), path: "schema")
        definitions = try #require(JSONParser.parse(file)["$defs"])
    }

    private static let kinds: [(String, KeySet)] = Element.Kind.allCases.map { ($0.rawValue, $0.keys) }
    private static let otherObjects: [(String, KeySet)] = [
        ("card", .card), ("transform", .transform), ("shadow", .shadow), ("border", .border),
        ("gradient", .gradient), ("style", .anyElement), ("sides", .padding), ("framePath", .framePath),
        ("icon", .icon),
    ]

    @Test(arguments: kinds + otherObjects)
    func theSchemaHasTheReadersKeys(name: String, keys: KeySet) {
        #expect(definitions[name]?["properties"]?.members?.map(\.key).sorted() == keys.names.sorted())
    }

    @Test(arguments: [
        ("frame", Frame.allCases.map(\.rawValue)),
        ("contentMode", ImageElement.ContentMode.allCases.map(\.rawValue)),
        ("flip", ImageElement.Flip.allCases.map(\.rawValue)),
        ("alignment", TextElement.Alignment.allCases.map(\.rawValue)),
        ("verticalAlignment", TextElement.VerticalAlignment.allCases.map(\.rawValue)),
        ("frameAnchor", ImageElement.FrameAnchor.allCases.map(\.rawValue)),
        ("stack", Arrangement.Axis.allCases.map(\.rawValue)),
        ("alignItems", Arrangement.Alignment.allCases.map(\.rawValue)),
        ("justifyContent", Arrangement.Justification.allCases.map(\.rawValue)),
        ("anchor", Transform.Anchor.allCases.map(\.rawValue)),
        ("blendMode", Effects.BlendMode.allCases.map(\.rawValue)),
        ("fillRule", VectorPath.FillRule.allCases.map(\.rawValue)),
        ("interpolation", ImageElement.Interpolation.allCases.map(\.rawValue)),
        ("overflow", TextStyle.Overflow.allCases.map(\.rawValue)),
        ("preset", CardSize.presets.compactMap(\.presetName)),
    ])
    func theSchemaHasTheReadersChoices(name: String, choices: [String]) {
        #expect(definitions[name]?["anyOf"]?.items?.first?["enum"]?.items?.compactMap(\.text) == choices)
    }
}
