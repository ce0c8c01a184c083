import CardPress
import CardPressTestCards
import Foundation
import Testing

struct ValueTests {
    @Test func aLengthIsReadAndConverted() throws {
        let length = try Length(text: "25.4 mm")
        #expect(length.value == 25.4)
        #expect(length.unit == .millimeters)
        #expect(length.value(in: .points) == 72)
        #expect(length.value(in: .pixels, dpi: 100) == 100)
        #expect(length.value(in: .percent, whole: 600) == 50)
        #expect(Length.percent(5).value(in: .pixels).isNaN)
        #expect(try Length(text: "auto").isAuto)
        #expect(throws: CardError.self) { try Length(text: "wide") }
    }

    @Test func aColourIsReadFromCSS() throws {
        #expect(try Color(css: "rgb(255 0 0 / 50%)") == Color(hex: 0xFF0000, alpha: 0.5))
        #expect(try #require(throws: CardError.self) { try Color(css: "#12") }.diagnostics[0].code == .invalidValue)
    }

    @Test(arguments: ["Hoot.", nil]) func aBuiltCardIsTheCardThatItsJSONIs(flavour: String?) throws {
        let built = Card(size: .poker, background: .color(.white), stack: .vertical, gap: 18) {
            GroupElement(stack: .horizontal, alignItems: .center) {
                TextElement("Owl").with(\.lineLimit, 1).with(\.flex.grow, 1)
                for name in ["a", "b"] {
                    ImageElement(.file(name + ".svg")).with(\.effects.tint, .color(.black))
                }
            }
            if let flavour { TextElement(flavour) } else { ShapeElement(.line) }
        }
        let json = """
            {"size": "poker", "backgroundColor": "white", "stack": "vertical", "gap": 18, "elements": [
              {"stack": "horizontal", "alignItems": "center", "elements": [
                {"text": "Owl", "lineLimit": 1, "grow": 1},
                {"image": "a.svg", "tint": "black"}, {"image": "b.svg", "tint": "black"}]},
              \(flavour.map { #"{"text": "\#($0)"}"# } ?? #"{"shape": "line"}"#)]}
            """
        #expect(try built == Card(json: json))
    }

    @Test func theObviousSpellingsCompile() throws {
        let path = "a.png"
        let built = Card {
            ImageElement(path).with(\.cornerRadius, .millimeters(2)).with(\.shadow, Shadow(radius: 8))
            ImageElement(Data([1, 2, 3])).with(\.id, "b").with(\.frame, .circle).with(\.shadow, [Shadow(), Shadow()])
            TextElement("a", color: .white).with(\.grow, 1).with(\.fontWeight, 700).with(\.textFont, ["A", "B"])
            GroupElement(stack: .vertical, justifyContent: .center).with(\.padding, 2.5)
        }
        let json = """
            {"elements": [
              {"image": "a.png", "cornerRadius": "2mm", "shadow": {"radius": 8}},
              {"image": "data:;base64,AQID", "id": "b", "frame": "circle", "shadow": [{}, {}]},
              {"text": "a", "textColor": "white", "grow": 1, "fontWeight": "bold", "textFont": ["A", "B"]},
              {"elements": [], "stack": "vertical", "justifyContent": "center", "padding": 2.5}]}
            """
        #expect(try built == Card(json: json))
    }

    @Test func whatAGroupsClosureThrowsIsPassedOn() {
        #expect(throws: CardError.self) { try GroupElement { TextElement("a", fontSize: try Length(text: "big")) } }
    }

    @Test func aWrongValueThatWasSetIsToldAsInAFile() throws {
        let card = Card { TextElement("a").with(\.fontWeight, 50).with(\.fontFeatures, ["small caps"]) }
        #expect(
            try Renderer().check(card).map(\.message) == [
                "elements[0].fontWeight: 50 is out of range",
                #"elements[0].fontFeatures: "small caps" is not an OpenType feature"#,
            ])
    }

    @Test func aKeyThatIsUnsetIsAsIfItHadNeverBeenSet() {
        var text = TextElement("a", color: .black)
        text.unset(TextStyle.keys.textColor)
        #expect(text == TextElement("a"))
    }

    @Test func blackTextAmongWhiteStaysBlackWhenSaved() throws {
        let card = Card {
            GroupElement { TextElement("a", color: .color(.black)) }.with(\.textColor, .color(.white))
        }
        #expect(card.jsonText.contains(##""textColor": "#000000""##))
    }
}

struct DataTests {
    @Test func picturesAreReadAndComparedFromData() throws {
        let file = Data(try Bitmap.noise.png())
        #expect(try Bitmap(file: file) == .noise)
        #expect(try Bitmap(width: 40, height: 24, rgba: Data(Bitmap.noise.rgba)) == .noise)
        #expect(try PictureComparison(expected: file, actual: Array(file)).isMatch)
    }
}
