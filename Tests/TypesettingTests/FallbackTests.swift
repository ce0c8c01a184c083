import CardPressTypesetting
import Testing

struct FallbackTests {
    @Test(arguments: [
        ("B", "Inter-Regular"), ("س", "NotoSansArabic-Regular"), ("א", "NotoSansHebrew-Regular"),
        ("क", "NotoSansDevanagari-Regular"), ("ก", "NotoSansThai-Regular"), ("⚄", "NotoSansSymbols2-Regular"),
        ("😀", "NotoColorEmoji-Regular"),
    ])
    func aCharacterThatTheFontLacksComesFromABundledOne(character: String, font: String) throws {
        let block = try styled("A\(character)A").placed()
        #expect(block.fontNames == ["BlockPlain-Regular", font])
        #expect(block.missing.isEmpty)
    }

    @Test func aFallbackKeepsTheWeight() throws {
        #expect(try styled("א", font: "Cabin Bold").placed().fontNames == ["NotoSansHebrew-Bold"])
    }

    @Test func theUsersFontsAreTriedFirst() throws {
        let fonts = FontSet(user: [try blockFont()], usesSystem: false)
        let text = try styled("A", font: "Noto Sans Hebrew")
        #expect(try text.placed(fonts: fonts).fontNames == ["BlockPlain-Regular"])
    }

    @Test func punctuationStaysInTheFontOfItsLetters() throws {
        #expect(try styled("س!").placed().fontNames == ["NotoSansArabic-Regular"])
    }

    @Test(arguments: ["👋🏿", "🇯🇵", "👨‍👩‍👧", "1️⃣", "❤\u{FE0F}"]) func anEmojiSequenceIsOnePicture(emoji: String) throws {
        let block = try styled(emoji, font: "Inter").placed()
        #expect(block.glyphs.flatMap(\.art).map(\.isBitmap) == [true])
    }

    @Test(arguments: ["1", "❤", "❤\u{FE0E}"]) func aCharacterInTextPresentationIsAnOutline(character: String) throws {
        let block = try styled(character, font: "Inter").placed()
        #expect(block.glyphs.flatMap(\.art).map(\.isBitmap) == [false])
    }

    @Test(arguments: [
        ("直A直", ["直"]), ("一二三四五六七八九十", ["一", "二", "三", "四", "五", "六", "七", "八"]),
        ("A\u{3099}", ["\u{3099}"]), ("A\u{2003}\u{200D}\nA", []),
    ])
    func theFirstFewCharactersThatNoFontHasAreListed(string: String, missing: [String]) throws {
        #expect(try styled(string).placed().missing == missing)
    }

    /// This needs Noto Sans CJK to be installed.
    @Test(arguments: [
        ("直", "ja", "jp"), ("直", "ko", "kr"), ("直", "zh-Hans", "sc"), ("直", "zh-TW", "tc"), ("直", "zh_HK", "hk"),
        ("直", "", "sc"), ("直す", "", "jp"), ("直한", "", "kr"),
    ])
    func theLanguageOrTheNeighboursPickTheFormsOfIdeographs(string: String, language: String, region: String) throws {
        var text = try styled(string, font: "Cabin")
        text.language = language
        let block = try text.placed(fonts: FontSet(user: [], usesSystem: true))
        #expect(block.fontNames == ["NotoSansCJK\(region)-Regular"])
    }

    @Test(
        arguments: ["block-colr1.ttf", "block-svg.ttf"],
        [("A", "Inter", 1), ("😀", "Noto Color Emoji", 1), ("B", nil, 0), ("C", "Inter", 0)] as [(String, String?, Int)])
    func aGlyphThatCannotBeDrawnComesFromTheNextFont(
        file: String, _ expected: (text: String, family: String?, blanks: Int)
    ) throws {
        let font = try #require(sampleFonts(file).first)
        var text = StyledText(font: font)
        text.add(expected.text, font: font)
        #expect(try text.placed().fonts.map(\.names.family) == [expected.family ?? font.names.family])
        #expect(try text.shaped().blankFonts.count == expected.blanks)
    }

    @Test func aFallbackThatCannotBeDrawnIsPassedOver() throws {
        let fonts = FontSet(user: try sampleFonts("block-svg.ttf"), usesSystem: false)
        let text = try styled("A", font: "Noto Sans Hebrew")
        #expect(try text.placed(fonts: fonts).fontNames == ["Inter-Regular"])
        #expect(try text.shaped(fonts: fonts).blankFonts.map(\.names.family) == ["Block Drawn"])
    }

    @Test(arguments: [" ", "\t", "\u{A0}", "\u{2003}", "\u{2009}", "\u{202F}"])
    func aSpaceIsAGapInAFontThatHasNone(space: String) throws {
        let font = try #require(sampleFonts("block-boxed.ttf").first)
        var text = StyledText(font: font)
        text.add("A\(space)A", font: font)
        let block = try text.placed()
        #expect(block.glyphs.map(\.art.count) == [1, 0, 1])
        #expect(block.bounds.size.x > 20)
        #expect(block.missing.isEmpty)
    }
}
