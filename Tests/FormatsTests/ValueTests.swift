import CardPressFormats
import CardPressModel
import CardPressTestSupport
import Testing

struct ValueTests {
    @Test(arguments: [
        "#f80", "#FF8800", "#ff8800ff", "rgb(255, 136, 0)", "rgb(255 136 0 / 100%)", "hsl(32deg, 100%, 50%)",
    ])
    func coloursAreReadAsInCSS(text: String) throws {
        let color = try Color(parsing: text)
        let bytes = [color.red, color.green, color.blue, color.alpha].map { ($0 * 255).rounded() }
        #expect(bytes == [255, 136, 0, 255])
    }

    @Test(arguments: [("Dark Red", Color(hex: 0x8B0000)), ("none", .clear), ("#0008", Color(hex: 0, alpha: 136 / 255))])
    func namesAndAlpha(text: String, color: Color) throws {
        #expect(try Color(parsing: text) == color)
    }

    @Test(arguments: [
        ("ff8800", ##"did you mean \"#ff8800\"?"##), ("rde", #"did you mean \"red\"?"#), ("#ff88f", "#rrggbb"),
        ("rgb(1, 2)", "write rgb("), ("cmyk(1 2 3)", "write rgb("),
    ])
    func whatIsNoColourGetsAHint(text: String, hint: String) {
        #expect(message { try Color(parsing: text) }.contains(hint))
    }

    @Test(arguments: [("12", 12.0), (" 25.4 MM", 300), ("2.54cm", 300), ("0.5in", 150), ("36pt", 150), ("10%", 20)])
    func lengthsHaveUnits(text: String, pixels: Double) throws {
        #expect(abs(try Length(parsing: text).inPixels(dpi: 300, whole: 200) - pixels) < 1e-9)
    }

    @Test(arguments: [
        ("Poker", CardSize.poker),
        ("63x88mm", CardSize(width: .millimeters(63), height: .millimeters(88))),
        ("100px × 2in", CardSize(width: 100, height: .inches(2))),
    ])
    func cardSizes(text: String, size: CardSize) throws {
        #expect(try CardSize(parsing: text.replacing(" ", with: "")) == size)
    }
}
