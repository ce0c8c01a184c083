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
        var coded = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(card))
        coded.folder = card.folder
        #expect(coded == card)
        #expect(try Card(json: coded.jsonText, folder: card.folder) == card)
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
        let values = card.elements[0].values
        #expect(values.readMembers.allSatisfy { $0.key != nil })

        func rewritten(_ values: KeyValues) -> JSON {
            let members = values.keys.all.filter(values.has).compactMap { key in
                key.json(in: values, nested: rewritten).map { JSON.Member(key.name, $0) }
            }
            return values.json.members == nil ? values.json : JSON(.object(members))
        }
        #expect(try Card(json: rewritten(card.values).written()) == card)
    }

    @Test func keysAreWrittenInOneOrderHoweverTheyWereSet() throws {
        let text = TextElement("a")
        let one = Card { text.with(\.id, "x").with(\.lineLimit, 1).with(\.grow, 1).with(\.fontWeight, 700) }
        let other = Card { text.with(\.fontWeight, 700).with(\.grow, 1).with(\.lineLimit, 1).with(\.id, "x") }
        let coded = try JSONDecoder().decode(Card.self, from: JSONEncoder().encode(other))

        #expect(one.jsonText.contains(#"{"id": "x", "text": "a", "fontWeight": 700, "lineLimit": 1, "grow": 1}"#))
        #expect([other.jsonText, coded.jsonText] == [one.jsonText, one.jsonText])
    }

    @Test func aValueThatIsSetAgainKeepsItsSpelling() throws {
        let text = #"{"Background_Color": "navy", "elements": [{"border": {"color": "red", "width": "1.0"}}]}"#
        var card = try Card(json: text)
        card.backgroundColor = .color(Color(hex: 0x000080))
        card.elements[0].transform.size = nil
        #expect(card.jsonText == text)

        card.backgroundColor = .white
        card.elements[0].border?.width = 2
        #expect(card.jsonText == text.replacing("navy", with: "#ffffff").replacing(#""1.0""#, with: "2"))
    }

    @Test(arguments: [
        (#""text": 1.0"#, #""text": 1"#, false),
        (#""text": "", "with": {"p": 2.50}"#, #""text": "", "with": {"p": 2.5}"#, false),
        (#""text": "", "font_size": 3, "fontSize": 9"#, #""text": "", "fontSize": 9, "font_size": 3"#, false),
        (#""text": "", "font_size": 3.0"#, #""fontSize": "3px", "Text": """#, true),
    ])
    func cardsAreEqualOnlyIfTheySayTheSame(one: String, other: String, areEqual: Bool) throws {
        let cards = try [one, other].map { try Card(json: #"{"elements": [{\#($0)}]}"#) }
        #expect((cards[0] == cards[1]) == areEqual)
        #expect(try Card(json: Card(elements: cards[0].elements).jsonText) == cards[0])
    }

    @Test func cardsOfOtherFoldersDiffer() throws {
        let card = Card { ImageElement("a.png") }
        #expect(card != card.with(\.folder, "other"))
        #expect(card.with(\.back, .card(card)) != card.with(\.back, .card(card.with(\.folder, "other"))))
    }

    @Test func anAddressOfANetworkIsNoCardsFile() throws {
        let address = try #require(URL(string: "https://example.com/a.json"))
        #expect(message { try Card(contentsOf: address) }.contains("nothing is loaded from a network"))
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
