import CardPressGeometry
import CardPressTypesetting
import Testing

/// In the block font, at size 10 unless it shrinks, a line is 10 high with its baseline at 8.
struct ParagraphTests {
    func box(height: Double = 100, spacing: Double = 0) -> TextBox {
        var box = TextBox(width: 1000, height: height, fixedSize: 10).aligned(.left, .top)
        box.paragraphSpacing = spacing
        return box
    }

    /// From the top of the box.
    func baselines(of text: StyledText, in box: TextBox) throws -> [Double] {
        try text.placed(in: box).glyphs.map { ($0.position.y + box.size.y / 2).tidied }
    }

    /// `A`, then a square picture on the second line with `A` after it, then `A` on the third.
    func textWithPicture(height: Double) throws -> StyledText {
        var text = try styled("A\n")
        try text.add("", font: blockFont()) { style in
            style.pictureAspect = 1
            style.pictureHeight = height
        }
        try text.add("A\nA", font: blockFont())
        return text
    }

    @Test(arguments: [("A\nA", [8, 23.0]), ("A\u{2028}A", [8, 18]), ("A\r\nA\n", [8, 23]), ("A\n\nA", [8, 38])])
    func spacingComesBetweenParagraphsOnly(string: String, expected: [Double]) throws {
        #expect(try baselines(of: styled(string), in: box(spacing: 0.5)) == expected)
    }

    @Test func spacingShrinksWithTheText() throws {
        var box = box(height: 20, spacing: 0.5)
        box.minFontSize = 1
        let block = try styled("A\nA").placed(in: box)
        #expect(block.fontSize.tidied == 8)
        #expect(block.bounds.size.y.tidied == 20)
    }

    @Test(arguments: [(24, 1), (25, 2)])
    func spacingCountsInCutting(height: Double, lineCount: Int) throws {
        #expect(try styled("A\nA\nA").fitted(in: box(height: height, spacing: 0.5)).lineCount == lineCount)
    }

    /// Its centre is 3.5 above the baseline, so at 20 high it reaches 13.5 above and 6.5 below.
    @Test func aTallPictureMakesRoomInItsLine() throws {
        let text = try textWithPicture(height: 2)
        #expect(try baselines(of: text, in: box()) == [8, 23.5, 38])
        let frame = try text.placed(in: box()).items.compactMap(\.picture).map(\.tidied)
        #expect(frame == [Rect(low: Point(-499.5, -40), high: Point(-479.5, -20))])
    }

    @Test(arguments: [0.5, 1]) func aPictureOfUsualHeightMovesNoLine(height: Double) throws {
        #expect(try baselines(of: textWithPicture(height: height), in: box()) == [8, 18, 28])
    }

    @Test func aCutLineTakesNoTallPictureFromTheNext() throws {
        var text = try styled("A ")
        try text.add("", font: blockFont()) { style in
            style.pictureAspect = 0.5
            style.pictureHeight = 2
        }
        try text.add("AAAA", font: blockFont())
        let block = try text.placed(in: TextBox(width: 60, height: 10, fixedSize: 10))
        #expect(block.isCut)
        #expect(block.bounds.size.y.tidied == 10)
    }
}
