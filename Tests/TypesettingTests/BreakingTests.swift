import CardPressTypesetting
import Testing

struct BreakingTests {
    private let fiveEms = TextBox(width: 50, height: 1000, fixedSize: 10)

    @Test(arguments: [
        ("AA AA AA", ["AA AA", "AA"]),
        ("AAA     AAA", ["AAA", "AAA"]),
        ("  AA AA", ["  AA", "AA"]),
        ("AA AA\u{A0}A", ["AA", "AA\u{A0}A"]),
        ("AAA-AAA", ["AAA-", "AAA"]),
        ("AAAAAAAAAAAA", ["AAAAA", "AAAAA", "AA"]),
        ("A AAAAAA A", ["A", "AAAAA", "A A"]),
    ])
    func linesAreFilledInTurn(string: String, lines: [String]) throws {
        #expect(try styled(string).placed(in: fiveEms).lineTexts == lines)
    }

    @Test(arguments: ["\n", "\r", "\r\n", "\u{B}", "\u{C}", "\u{85}", "\u{2028}", "\u{2029}"])
    func everyKindOfLineEndStartsOneLine(lineEnd: String) throws {
        #expect(try styled("A\(lineEnd)AA").placed().lineTexts == ["A", "AA"])
    }

    @Test(arguments: [("A\n\nA", ["A", "", "A"]), ("\nA", ["", "A"]), ("A\n", ["A"]), ("A\n  \nA", ["A", "", "A"])])
    func blankLinesCountExceptAfterTheLastLineEnd(string: String, lines: [String]) throws {
        #expect(try styled(string).placed().lineTexts == lines)
    }

    @Test func aTabIsASpaceAndOtherControlCodesAreDropped() throws {
        #expect(try styled("A\tA\u{7}\u{7F}\u{9F}A").placed().lineTexts == ["A AA"])
    }

    @Test func wordsAreSplitOnlyAtTheSmallestSize() throws {
        var box = TextBox(width: 100, height: 100)
        #expect(try styled("AAAAAAAAAA").fitted(in: box).lineCount == 1)
        box.minFontSize = 20
        #expect(try styled("AAAAAAAAAA").fitted(in: box).lineCount == 2)
    }

    /// No font here has ideographs, so each is the block font's missing glyph, one em wide.
    @Test(arguments: [("一二三四五六七", ["一二三四五", "六七"]), ("一二三四五。", ["一二三四", "五。"])])
    func ideographsBreakAnywhereButBeforeClosingPunctuation(string: String, lines: [String]) throws {
        #expect(try styled(string).placed(in: fiveEms).lineTexts == lines)
    }

    /// Each letter of this font is 0.6 em wide, so eight fit.
    @Test(arguments: [
        ("abcde\u{AD}fghij", ["abcde\u{AD}-", "fghij"]),
        ("abc\u{AD}def", ["abc\u{AD}def"]),
        ("ab cdefg\u{AD}hi", ["ab", "cdefg\u{AD}hi"]),
        ("abcde\u{200B}fghij", ["abcde", "fghij"]),
    ])
    func aSoftHyphenShowsAndTakesRoomOnlyAtABreak(string: String, lines: [String]) throws {
        #expect(try styled(string, font: "monospace").placed(in: fiveEms).lineTexts == lines)
    }

    @Test func aSingleLineHasSpacesForItsLineEnds() throws {
        let block = try styled("AA\nA A").shaped(isSingleLine: true).placed(in: TextBox(width: 60, height: 1000))
        #expect(block.lineTexts == ["AA A A"])
        #expect(block.fontSize.tidied == 10)
    }

    @Test func theSpacesAtTheEndOfASingleLineTakeRoom() throws {
        #expect(try styled("A  ").shaped(isSingleLine: true).fit(in: .roomy).size == [30, 10])
    }

    /// Each of these is the block font's missing glyph, one em wide.
    @Test(arguments: [
        ("가나 다라마바", "ko", ["가나", "다라마바"]), ("가나 다라마바", "", ["가나", "다라마바"]),
        ("가나 AA마바", "ko-KR", ["가나", "AA마바"]), ("가나 一二三바", "ko", ["가나", "一二三바"]),
        ("一二 三四五六", "zh", ["一二 三四", "五六"]), ("가나다라마바사", "ko", ["가나다라마", "바사"]),
    ])
    func koreanBreaksAtSpaces(string: String, language: String, lines: [String]) throws {
        var text = try styled(string)
        text.language = language
        #expect(try text.placed(in: fiveEms).lineTexts == lines)
    }

    @Test func eachHyphenIsAsWideAsItsOwnStyleMakesIt() throws {
        var text = try styled("i\u{AD}i\n", font: "Cabin")
        text.add("abcde\u{AD}fghij", font: try face("monospace"))
        #expect(
            try text.fitted(in: fiveEms).size.x.tidied
                == styled("abcde-", font: "monospace").fitted(in: fiveEms).size.x.tidied)
    }

    @Test func aSoftHyphenShowsInAFontThatHasNoSpace() throws {
        #expect(try styled("AAA\u{AD}AAA").placed(in: fiveEms).lineTexts == ["AAA\u{AD}-", "AAA"])
    }

    @Test(arguments: [
        ("Auf\u{AD}lage", "Auf-\nlage"), ("of\u{AD}fice", "of-\nfice"), ("Auf\u{200B}lage", "Auf\nlage"),
        ("off\u{AD}line", "off-\nline"),
    ])
    func aLigatureComesApartWhereALineBreaksInIt(string: String, broken: String) throws {
        let box = TextBox(width: 26, height: 100, fixedSize: 10)
        let glyphs = try styled(string, font: "serif").placed(in: box).glyphs.filter { !$0.art.isEmpty }
        let expected = try styled(broken, font: "serif").placed(in: box).glyphs
        #expect(glyphs.map(\.id) == expected.map(\.id))
        #expect(glyphs.map(\.position.tidied) == expected.map(\.position.tidied))
    }

    @Test(arguments: ["Auf\u{AD}lage", "of\u{AD}f\u{AD}ice", "سل\u{AD}ام"])
    func aLigatureStaysWholeWhereNoLineBreaksInIt(string: String) throws {
        let glyphs = try styled(string, font: "serif").placed().glyphs.filter { !$0.art.isEmpty }
        let expected = try styled(string.filter { $0 != "\u{AD}" }, font: "serif").placed().glyphs
        #expect(glyphs.map(\.id) == expected.map(\.id))
        #expect(glyphs.map(\.position.tidied) == expected.map(\.position.tidied))
    }
}
