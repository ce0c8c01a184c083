import CardPressGeometry
import CardPressTypesetting
import Testing

struct ShapingOnceTests {
    /// Between them they wrap, hyphenate, split, cut and leave out paragraphs.
    private let boxes = [
        TextBox(width: 300, height: 200),
        TextBox(width: 40, height: 20),
        TextBox(width: 60, height: 400, fixedSize: 12).aligned(.justified, .top),
        TextBox(width: 200, height: 200, lineLimit: 2),
        TextBox(width: 15, height: 900, fixedSize: 14),
        TextBox(width: 300, height: 200),
    ]

    @Test(arguments: [
        "The office had an extra\u{AD}ordinary\u{AD}ly long name.\nIt was\nnever said.",
        "abc שלום עולם 123 سلام 👋🏿 หน้าต่าง",
    ])
    func oneShapingServesEveryBoxAsAFreshOneWould(string: String) throws {
        let text = try styled(string, font: "Cabin")
        let shaped = try text.shaped()
        let fittings = try boxes.map(shaped.fit)

        for (box, fitted) in zip(boxes, fittings).reversed() {
            let block = try shaped.place(fitted)
            let fresh = try text.placed(in: box)
            #expect(block.fontSize == fresh.fontSize)
            #expect(block.bounds == fresh.bounds)
            #expect(block.lineTexts == fresh.lineTexts)
            #expect(block.glyphs.map(\.id) == fresh.glyphs.map(\.id))
            #expect(block.glyphs.map(\.position) == fresh.glyphs.map(\.position))
        }
    }

    @Test func measuringAgreesWithPlacing() throws {
        let shaped = try styled("Several words of un\u{AD}even length\nand\nmore", font: "Inter").shaped()
        for box in boxes where box.alignment != .justified {
            let fitted = try shaped.fit(in: box)
            let block = try shaped.place(fitted)
            #expect(fitted.size.tidied == block.bounds.size.tidied)
            #expect(fitted.lineCount == block.lines.count)
            #expect(fitted.isCut == block.isCut)
        }
    }

    @Test func threadsCanShareAShaping() async throws {
        let shaped = try styled("one two three four five six seven", font: "Cabin").shaped()
        let box = TextBox(width: 40, height: 20)
        async let first = shaped.placed(in: box)
        async let second = shaped.placed(in: box)
        #expect(try await first.glyphOffsets == second.glyphOffsets)
    }
}
