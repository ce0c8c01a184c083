import CardPressGeometry
import CardPressTypesetting
import Testing

/// In these texts `|` starts another stretch.
struct SpanShapingTests {
    /// `edit` changes every second stretch.
    private func block(_ string: String, _ edit: (inout StyledText.Style) -> Void = { $0.paint = 1 }) throws
        -> TextBlock
    {
        let font = try face("serif")
        var text = StyledText(font: font)
        for (number, piece) in string.unicodeScalars.split(separator: "|").enumerated() {
            text.add(String(piece), font: font, number.isMultiple(of: 2) ? { _ in } : edit)
        }
        return try text.placed()
    }

    private func plain(_ string: String) throws -> TextBlock {
        try block(String(string.unicodeScalars.filter { $0 != "|" }))
    }

    /// Which glyph is where. The parts of a ligature count once.
    private func placements(in block: TextBlock) -> Set<[Double]> {
        Set(block.glyphs.map { [Double($0.id), $0.position.x.tidied, $0.position.y.tidied] })
    }

    private static let words = [
        "क|िताब", "कि|ताब", "क्|षत्रिय", "हि|न्|दी", "A|V|A", "of|f|ice", "ب|َ|يت", "سل|ام", "น|้ำ", "ש|ָׁ|לום", "e|\u{301}", "👋|🏿",
    ]

    @Test(arguments: words) func paintLeavesTheGlyphsOfThePlainWord(word: String) throws {
        #expect(try placements(in: block(word)) == placements(in: plain(word)))
    }

    @Test(arguments: words) func soDoesARule(word: String) throws {
        #expect(try placements(in: block(word) { $0.isUnderlined = true }) == placements(in: plain(word)))
    }

    @Test(arguments: ["क|ि", "ب|َ", "q|\u{323}"]) func aMarkStaysWithItsLetterInAnotherFont(word: String) throws {
        #expect(try placements(in: block(word) { $0.isBold = true }) == placements(in: plain(word)))
    }

    @Test func aVowelSignThatIsDrawnFirstKeepsItsOwnPaint() throws {
        let runs = try block("क|ि").runs
        #expect(runs.map(\.text) == ["क", "ि"])
        #expect(try runs[0].glyphs.map(\.id) == plain("क").glyphs.map(\.id))
        #expect(runs[1].glyphs.count == 1)
    }

    @Test func aLigatureIsDividedBetweenItsPaints() throws {
        let shown = try block("f|i")
        let middle = shown.bounds.size.x / shown.fontSize / 2
        let parts = shown.glyphs.compactMap(\.shownPart)
        try #require(shown.items.map(\.style) == [0, 1])
        #expect(abs(parts[0].upperBound - middle) < 1e-9)
        #expect(parts[1].lowerBound == parts[0].upperBound)
    }

    @Test func aRuleCoversItsShareOfALigature() throws {
        let shown = try block("f|i") { $0.isUnderlined = true }
        let rule = try #require(shown.items.compactMap(\.rule).first)
        #expect(shown.glyphs.count == 1)
        #expect(rule.low.x.tidied == 0)
        #expect(rule.high.x.tidied == shown.bounds.high.x.tidied)
    }
}
