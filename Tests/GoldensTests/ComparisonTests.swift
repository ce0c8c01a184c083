import CardPressGeometry
import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import CardPressTextFormats
import Testing

struct ComparisonTests {
    /// Compares a white picture with one that has a black block.
    private func comparison(side: Int, columns: Range<Int>, rows: Range<Int>) -> PictureComparison {
        let actual = Bitmap(side, side) { x, y in columns.contains(x) && rows.contains(y) ? .black : .white }
        return PictureComparison(
            expected: Bitmap(side, side) { _, _ in .white }, actual: actual, tolerance: Tolerance())
    }

    @Test func aPictureMatchesItself() {
        let comparison = PictureComparison(expected: .noise, actual: .noise, tolerance: Tolerance())
        #expect(comparison.isMatch)
        #expect(comparison.box == .empty)
        #expect(comparison.description == "no pixel differs")
    }

    @Test func changedPixelsAreCountedAndBounded() {
        let comparison = comparison(side: 10, columns: 7..<10, rows: 2..<4)
        #expect(!comparison.isMatch)
        #expect(comparison.differingPixels == 6)
        #expect(comparison.percent == 6)
        #expect(comparison.box == PixelRect(columns: 7..<10, rows: 2..<4))
    }

    @Test(arguments: [
        (10, 1, "1 pixel differs (1.00%) in 1×1 at 0,0"),
        (40, 40, "1,600 pixels differ (100.00%) in 40×40 at 0,0"),
        (141, 1, "1 pixel differs (0.01%) in 1×1 at 0,0"),
        (142, 1, "1 pixel differs (<0.01%) in 1×1 at 0,0"),
    ])
    func theDescriptionSaysHowMuchAndWhere(side: Int, block: Int, description: String) {
        #expect(comparison(side: side, columns: 0..<block, rows: 0..<block).description == description)
    }

    @Test func alphaCountsButHiddenColourDoesNot() {
        let expected = Bitmap(2, 1) { x, _ in x == 0 ? [9, 9, 9, 0] : [1, 2, 3, 254] }
        let actual = Bitmap(2, 1) { x, _ in x == 0 ? [0, 0, 0, 0] : [1, 2, 3, 255] }
        let comparison = PictureComparison(expected: expected, actual: actual, tolerance: Tolerance())
        #expect(comparison.description == "1 pixel differs (50.00%) in 1×1 at 1,0")
    }

    @Test(arguments: [(5, 3), (3, 3), (4, 2), (3, 4)])
    func anotherSizeNeverMatches(width: Int, height: Int) {
        let comparison = PictureComparison(
            expected: Bitmap(4, 3) { _, _ in .white },
            actual: Bitmap(width, height) { _, _ in .white },
            tolerance: Tolerance(threshold: 255, maxPercent: 100))
        #expect(!comparison.isMatch)
        #expect(comparison.description == "the size differs: expected 4×3, got \(width)×\(height)")
    }

    @Test func theFieldsForProgramsGiveTheSameFacts() {
        let fields = JSON(.object(comparison(side: 10, columns: 7..<10, rows: 2..<4).members))
        #expect(fields["differingPixels"]?.text == "6")
        #expect(fields["percent"]?.text == "6")
        #expect(fields["bounds"]?.items?.map(\.text) == ["7", "2", "3", "2"])
        #expect(fields["expectedSize"]?.items?.map(\.text) == ["10", "10"])
        #expect(fields["actualSize"]?.items?.map(\.text) == ["10", "10"])
        #expect(fields["elements"]?.items?.isEmpty == true)
    }

    @Test func withNoDifferenceTheBoundsAreNull() {
        let members = PictureComparison(expected: .noise, actual: .noise, tolerance: Tolerance()).members
        #expect(members.first { $0.key == "bounds" }?.value.isNull == true)
    }

    @Test(arguments: [
        (4, 5, 8, 40.0, PixelRect(columns: 0..<4, rows: 3..<5)),
        (4, 2, 4, 100.0 / 3, PixelRect(columns: 0..<4, rows: 2..<3)),
        (5, 3, 3, 20, PixelRect(columns: 4..<5, rows: 0..<3)),
        (3, 4, 6, 40, PixelRect(columns: 0..<4, rows: 0..<4)),
    ])
    func thePixelsThatOnlyOnePictureHasDiffer(width: Int, height: Int, count: Int, percent: Double, bounds: PixelRect) {
        let comparison = PictureComparison(
            expected: Bitmap(4, 3) { _, _ in .white },
            actual: Bitmap(width, height) { _, _ in .white },
            tolerance: Tolerance())
        #expect(comparison.differingPixels == count)
        #expect(comparison.percent == percent)
        #expect(comparison.box == bounds)
    }
}
