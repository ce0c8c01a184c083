import CardPressGoldens
import CardPressRendering
import CardPressTestCards
import Testing

struct DifferencePictureTests {
    private func picture(expected: Bitmap, actual: Bitmap, tolerance: Tolerance = Tolerance()) throws -> Bitmap {
        let pieces = try PictureComparison(expected: expected, actual: actual, tolerance: tolerance).picture()
        return try Bitmap(file: pieces.flatMap { $0 }, name: "the difference")
    }

    @Test(arguments: [
        (RGBA.white, 255), (.black, 192), (.red, 207), (.green, 223), (RGBA(0, 0, 0, 128), 223), (.zero, 255),
    ])
    func whatIsTheSameIsPaleGrey(color: RGBA, grey: Int) throws {
        let bitmap = Bitmap(1, 1) { _, _ in color }
        let level = UInt8(grey)
        #expect(try picture(expected: bitmap, actual: bitmap).pixels == [[level, level, level, 255]])
    }

    @Test(arguments: [Tolerance(), Tolerance(maxPixels: 1)])
    func whatDiffersIsRedEvenIfItIsAllowed(tolerance: Tolerance) throws {
        let expected = Bitmap(2, 2) { x, y in x == 1 && y == 0 ? .blue : .white }
        let picture = try picture(expected: expected, actual: Bitmap(2, 2) { _, _ in .white }, tolerance: tolerance)
        #expect(picture.pixels == [.white, .red, .white, .white])
    }

    @Test func whatOnlyTheActualPictureHasIsRed() throws {
        let picture = try picture(expected: Bitmap(1, 1) { _, _ in .white }, actual: Bitmap(2, 2) { _, _ in .white })
        #expect(picture.pixels == [.white, .red, .red, .red])
    }
}
