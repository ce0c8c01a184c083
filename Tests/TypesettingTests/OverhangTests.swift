import CardPressGeometry
import CardPressModel
import CardPressTypesetting
import Testing

struct OverhangTests {
    private static let tallTexts = ["مرحبا بالعالم", "أُحِبُّ الجميع", "ก็ญี่ปุ่นน้ำ", "कृष्ण कुँआ ट्टू", "abc\nجميعٍ"]

    private func ink(of block: TextBlock) -> [Rect] {
        block.runs.flatMap { run in
            run.glyphs.flatMap { glyph in
                glyph.art.compactMap { $0.outline?.path.bounds.mapped(by: run.transform(of: glyph)) }
            }
        }
    }

    @Test(arguments: tallTexts, [VerticalAlignment.top, .center, .bottom])
    func fallbackInkIsFittedInsideTheBox(string: String, alignment: VerticalAlignment) throws {
        let block = try styled(string, font: "Cabin").placed(
            in: TextBox(width: 2000, height: 70).aligned(.center, alignment))
        #expect(ink(of: block).allSatisfy { $0.low.y.tidied >= -35 })
        #expect(ink(of: block).allSatisfy { $0.high.y.tidied <= 35 })
    }

    @Test(arguments: ["مرحبا", "שָׁלוֹם", "ก็น้ำ", "a 🔥"], [nil, 0.96, 0.6] as [Double?])
    func otherScriptsAndEmojiStayInsideAtAnyLineHeight(string: String, lineHeight: Double?) throws {
        var box = TextBox(width: 2000, height: 70)
        box.lineHeight = lineHeight
        let block = try styled(string, font: "monospace").placed(in: box)
        #expect(block.ink.allSatisfy { abs($0.y.tidied) <= 35 })
    }

    @Test(arguments: ["Cabin", "Inter", "serif"]) func theMarginOfAnEmojiMovesNothing(font: String) throws {
        let box = TextBox(width: 2000, height: 70)
        #expect(
            try styled("🔥", font: font).fitted(in: box).fontSize == styled("a", font: font).fitted(in: box).fontSize)
    }

    @Test func withRoomToSpareTheTextMovesAndKeepsItsSize() throws {
        var box = TextBox(width: 2000, height: 200).aligned(.center, .bottom)
        box.fontSize = 50
        let block = try styled("جميع", font: "Cabin").placed(in: box)
        #expect(block.fontSize == 50)
        #expect(ink(of: block).map(\.high.y.tidied).max() == 100)
    }

    @Test(arguments: tallTexts) func textThatIsInsideDoesNotMove(string: String) throws {
        #expect(try styled(string, font: "Cabin").placed().bounds.centre.tidied == .zero)
    }

    @Test(arguments: ["Ågypt", "Άλφα"]) func aTightLineHeightShrinksNothing(string: String) throws {
        var box = TextBox(width: 2000, height: 50)
        box.lineHeight = 0.5
        #expect(try styled(string, font: "Cabin").fitted(in: box).fontSize == 100)
    }
}
