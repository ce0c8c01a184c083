import CardPressTypesetting
import Testing

struct DirectionTests {
    @Test(arguments: [
        ("abc אבג def", ["abc ", "אבג", " ", "def"]),
        ("abc אב גד", ["abc ", "גד", " ", "אב"]),
        ("אב cd", ["cd", " ", "אב"]),
        ("אב 12 גד", ["גד", " ", "12", " ", "אב"]),
    ])
    func runsGoFromLeftToRightAndKeepTheirTextInLogicalOrder(string: String, runs: [String]) throws {
        #expect(try styled(string, font: "Cabin").placed().runs.map(\.text) == runs)
    }

    @Test func theGlyphsOfARightToLeftRunAreReversed() throws {
        let letters = try ["א", "ב", "ג"].flatMap { try styled($0).placed().glyphs.map(\.id) }
        let word = try styled("אבג").placed()
        #expect(word.glyphs.map(\.id) == letters.reversed())
        #expect(word.glyphOffsets == word.glyphOffsets.sorted())
    }

    @Test func linesAreBrokenBeforeTheyAreReordered() throws {
        let block = try styled("אבג דהו").placed(in: TextBox(width: 25, height: 100, fixedSize: 10))
        #expect(block.lineTexts == ["אבג", "דהו"])
    }

    @Test func eachParagraphHasItsOwnLeadingEdge() throws {
        let block = try styled("A\nא").placed(in: .roomy.aligned(.leading))
        #expect(block.bounds.low.x == -500)
        #expect(block.bounds.high.x.tidied == 500)
    }

    @Test(arguments: [("", false), ("en", false), ("ar", true), ("HE-il", true), ("arn", false)])
    func theLanguageDirectsTextWithoutLetters(language: String, isRightToLeft: Bool) throws {
        var text = try styled("12", font: "Cabin")
        text.language = language
        let startsOnTheRight = try text.placed(in: .roomy.aligned(.leading)).bounds.low.x > 0
        #expect(startsOnTheRight == isRightToLeft)
    }

    @Test(arguments: [
        ("cd אב", "he", true), ("cd אב", "ckb", true), ("cd אב", "az-Arab", true), ("cd", "he", false),
        ("cd אב", "ur-Latn", false), ("cd אב", "", false), ("אב cd", "en", true), ("\u{2067}אב\u{2069} cd", "", false),
    ])
    func inARightToLeftLanguageAnySuchLetterDirectsTheParagraph(string: String, language: String, isRightToLeft: Bool)
        throws
    {
        var text = try styled(string, font: "Cabin")
        text.language = language
        let startsOnTheRight = try text.placed(in: .roomy.aligned(.leading)).bounds.low.x > 0
        #expect(startsOnTheRight == isRightToLeft)
    }

    @Test func aRightToLeftLineHasItsEllipsisOnTheLeft() throws {
        let block = try styled("אב\nגד").placed(in: TextBox(width: 99, height: 10, fixedSize: 10))
        #expect(block.runs.map(\.text) == ["…", "אב"])
    }
}
