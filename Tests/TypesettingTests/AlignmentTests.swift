import CardPressGeometry
import CardPressModel
import CardPressTypesetting
import Testing

struct AlignmentTests {
    private let box = TextBox(width: 100, height: 100, fixedSize: 20)

    @Test(arguments: [
        (TextAlignment.left, -50.0), (.leading, -50), (.justified, -50), (.center, -10), (.right, 30),
        (.trailing, 30),
    ])
    func aLineIsAlignedAcrossTheBox(alignment: TextAlignment, left: Double) throws {
        let block = try styled("A").placed(in: box.aligned(alignment))
        #expect(block.glyphOffsets == [left])
        #expect(block.bounds == Rect(low: [left, -10], high: [left + 20, 10]))
    }

    @Test(arguments: [(VerticalAlignment.top, -50.0), (.center, -20), (.bottom, 10)])
    func linesAreAlignedDownTheBox(alignment: VerticalAlignment, top: Double) throws {
        let block = try styled("A\nA").placed(in: box.aligned(.center, alignment))
        #expect(block.bounds.low.y == top)
        #expect(block.glyphs.map(\.position.y.tidied) == [top + 16, top + 36])
    }

    @Test func extraLineHeightIsSharedAboveAndBelow() throws {
        var box = box.aligned(.center, .top)
        box.lineHeight = 2
        #expect(try styled("A").placed(in: box).glyphs.map(\.position.y.tidied) == [-50 + 10 + 16])
    }

    @Test func justifyingWidensTheSpacesOfAllButTheLastLine() throws {
        let block = try styled("A A AA A").placed(in: box.aligned(.justified))
        #expect(block.glyphOffsets == [-50, -30, 30] + [-50, -30, -10, 10])
    }

    @Test func theLastLineOfEachParagraphIsNotJustified() throws {
        #expect(try styled("A A\nA").placed(in: box.aligned(.justified)).glyphOffsets == [-50, -30, -10] + [-50])
    }

    @Test func aLineWithoutSpacesIsJustifiedWhereItMayBreak() throws {
        let narrow = TextBox(width: 70, height: 100, fixedSize: 20).aligned(.justified)
        #expect(try styled("一二三四").placed(in: narrow).glyphOffsets == [-35, -10, 15] + [-35])
    }

    /// Each letter of this font is 0.6 em wide, so the last word needs a line of its own.
    @Test(arguments: ["ab-cd", "ab/cd", "ab—cd", "12–34", "ab\u{AD}cd", "ab\u{200B}cd", "да-да"])
    func justifyingOpensNoWord(word: String) throws {
        let text = try styled(word + " abcdefgh", font: "monospace")
        #expect(
            try text.placed(in: box.aligned(.justified)).glyphOffsets
                == text.placed(in: box.aligned(.left)).glyphOffsets)
    }

    /// The digits and signs are 0.6 em wide, and this font's missing glyph is 0.5.
    @Test(arguments: [("一…1", [-50.0, -40, 38]), ("一1-a", [-50, 14, 26, 38])])
    func amongIdeographsOnlyAWordIsNotOpened(line: String, offsets: [Double]) throws {
        let block = try styled(line + " abcdefgh", font: "monospace").placed(in: box.aligned(.justified))
        #expect(block.glyphOffsets.prefix(offsets.count).map { $0.rounded() } == offsets)
    }
}
