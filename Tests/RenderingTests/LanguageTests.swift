import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressTestCards
import Testing

/// These need Noto Sans CJK to be installed.
struct LanguageTests {
    private func firstFont(of card: Card, side: Side = .front, language: String? = nil) throws -> String? {
        var options = RenderOptions()
        options.language = language
        return try RenderEngine().draw(card, side: side, options: options) { face in
            face.drawing.elements.first?.placed.text?.fonts.first?.names.postScript
        }.output
    }

    private func twoSided(_ front: String, _ back: String) throws -> Card {
        try card(#"{"text": "\#(front)"}"#, keys: #""back": {"elements": [{"text": "\#(back)"}]}"#)
    }

    @Test(arguments: [("なおす", "jp"), ("ﾅｵｽ", "jp"), ("곧을 직", "kr"), ("zhí", "sc")])
    func eitherSideSettlesTheFormsOfTheOther(reading: String, region: String) throws {
        let font = "NotoSansCJK\(region)-Regular"
        #expect(try firstFont(of: twoSided("直", reading)) == font)
        #expect(try firstFont(of: twoSided(reading, "直"), side: .back) == font)
        #expect(try firstFont(of: card(#"{"text": "直"}, {"text": "\#(reading)"}"#)) == font)
    }

    @Test func aLanguageThatIsGivenComesFirst() throws {
        #expect(try firstFont(of: twoSided("直", "なおす"), language: "zh-TW") == "NotoSansCJKtc-Regular")
    }

    @Test func aTextsOwnLettersComeBeforeTheOthers() throws {
        #expect(try firstFont(of: twoSided("直한", "なおす")) == "NotoSansCJKkr-Regular")
    }
}
