import Geometry
import Testing
import Typesetting

struct AlignmentTests {
    private let box = TextBox(width: 100, height: 100, fixedSize: 20)

    @Test(arguments: [
        (TextBox.Alignment.left, -50.0), (.leading, -50), (.justified, -50), (.center, -10), (.right, 30),
        (.trailing, 30),
    ])
    func aLineIsAlignedAcrossTheBox(alignment: TextBox.Alignment, left: Double) throws {
        let block = try styled("A").placed(in: box.aligned(alignment))
        #expect(block.glyphOffsets == [left])
        #expect(block.bounds == Rect(low: [left, -10], high: [left + 20, 10]))
    }

    @Test(arguments: [(TextBox.VerticalAlignment.top, -50.0), (.center, -20), (.bottom, 10)])
    func linesAreAlignedDownTheBox(alignment: TextBox.VerticalAlignment, top: Double) throws {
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
}
