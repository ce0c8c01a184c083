import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import Testing

struct ToleranceTests {
    /// White on the left and black on the right, with a grey column between.
    private static let softEdge = edge(at: 5, shade: 100)

    /// Six pixels differ: four at the top left by 3 levels, one on the edge by 40, and one in the black by 255.
    private static let changed = Bitmap(10, 10) { x, y in
        switch (x, y) {
        case (0...1, 0...1): [252, 255, 255, 255]
        case (5, 5): [140, 140, 140, 255]
        case (8, 8): .red
        default: softEdge[x, y]
        }
    }

    private static func edge(at column: Int, shade: UInt8) -> Bitmap {
        Bitmap(10, 10) { x, _ in
            if x == column { return [shade, shade, shade, 255] }
            return x < column ? .white : .black
        }
    }

    @Test(arguments: [
        (Tolerance(), 6),
        (Tolerance(threshold: 2), 6),
        (Tolerance(threshold: 3), 2),
        (Tolerance(threshold: 255), 0),
        (Tolerance(ignoresAntialiasing: true), 5),
        (Tolerance(ignoredAreas: [[0, 0, 2, 2]]), 2),
        (Tolerance(ignoredAreas: [[1, 0, 1, 1]]), 5),
        (Tolerance(ignoredAreas: [[0, 0, 2, 2], [8, 8, 1, 1]]), 1),
        (Tolerance(ignoredAreas: [[-5, -5, 6, 6]]), 5),
        (Tolerance(ignoredAreas: [[0, 0, -9, 9]]), 6),
        (Tolerance(ignoredAreas: [[2, 2, .max, .max]]), 4),
    ])
    func pixelsThatArePassedOverAreNotCounted(tolerance: Tolerance, count: Int) {
        let comparison = PictureComparison(expected: Self.softEdge, actual: Self.changed, tolerance: tolerance)
        #expect(comparison.differingPixels == count)
        #expect(comparison.isMatch == (count == 0))
    }

    @Test(arguments: [
        (Tolerance(maxPixels: 6), true),
        (Tolerance(maxPixels: 5), false),
        (Tolerance(threshold: 3, maxPixels: 2), true),
        (Tolerance(maxPercent: 6), true),
        (Tolerance(maxPercent: 5), false),
        (Tolerance(maxPixels: 5, maxPercent: 6), true),
        (Tolerance(threshold: 255, maxPixels: -1, maxPercent: -1), true),
    ])
    func fewEnoughPixelsMayDiffer(tolerance: Tolerance, isMatch: Bool) {
        #expect(
            PictureComparison(expected: Self.softEdge, actual: Self.changed, tolerance: tolerance).isMatch == isMatch)
    }

    @Test func anEdgeThatIsShadedDifferentlyIsAntialiasing() {
        let tolerance = Tolerance(ignoresAntialiasing: true)
        #expect(
            PictureComparison(expected: Self.softEdge, actual: Self.edge(at: 5, shade: 200), tolerance: tolerance)
                .isMatch)
    }

    @Test func aHardEdgeThatMovedIsNotAntialiasing() {
        let comparison = PictureComparison(
            expected: Self.edge(at: 5, shade: 0),
            actual: Self.edge(at: 6, shade: 0),
            tolerance: Tolerance(ignoresAntialiasing: true))
        #expect(comparison.differingPixels == 10)
    }
}
