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
