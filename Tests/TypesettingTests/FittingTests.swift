import CardPressGeometry
import CardPressTestSupport
import CardPressTypesetting
import Testing

struct FittingTests {
    struct Case {
        let text: String
        let box: Point
        let fontSize: Double
        let lineCount: Int
    }

    @Test(arguments: [
        Case(text: "A", box: [100, 40], fontSize: 40, lineCount: 1),
        Case(text: "AAAA", box: [100, 100], fontSize: 25, lineCount: 1),
        Case(text: "AAA", box: [100, 100], fontSize: 33.333, lineCount: 1),
        Case(text: "AA AA", box: [100, 100], fontSize: 50, lineCount: 2),
        Case(text: "AA AA", box: [100, 30], fontSize: 20, lineCount: 1),
        Case(text: "AA AA", box: [100, 50], fontSize: 25, lineCount: 2),
        Case(text: "A A A A", box: [90, 70], fontSize: 30, lineCount: 2),
        Case(text: "A\nA\nA\nA\nA", box: [100, 100], fontSize: 20, lineCount: 5),
        Case(text: "AA    ", box: [100, 100], fontSize: 50, lineCount: 1),
        Case(text: "감사합니다", box: [300, 190], fontSize: 60, lineCount: 1),
        Case(text: "  AA", box: [100, 100], fontSize: 25, lineCount: 1),
    ])
    func textGrowsUntilItTouchesTheBox(_ expected: Case) throws {
        let fitted = try styled(expected.text).fitted(in: TextBox(size: expected.box))
        #expect(fitted.fontSize.tidied == expected.fontSize)
        #expect(fitted.lineCount == expected.lineCount)
        #expect(!fitted.isCut)
        #expect(!fitted.overflows)
    }

    @Test(arguments: [(20.0, 20.0), (80, 50), (2, 2)])
    func aFontSizeIsTheMostThatIsUsed(asked: Double, used: Double) throws {
        var box = TextBox(width: 100, height: 100)
        box.fontSize = asked
        #expect(try styled("AA").fitted(in: box).fontSize == used)
    }

    @Test func theLineHeightCountsTowardsTheFit() throws {
        var box = TextBox(width: 100, height: 100)
        box.lineHeight = 1.25
        #expect(try styled("A\nA\nA\nA\nA").fitted(in: box).fontSize.tidied == 16)
    }

    @Test func textShrinksToKeepToItsLineLimit() throws {
        let fitted = try styled("A A A A").fitted(in: TextBox(width: 90, height: 1000, lineLimit: 2))
        #expect(fitted.fontSize.tidied == 30)
        #expect(fitted.lineCount == 2)
    }

    @Test func aLineLimitBelowOneMeansOne() throws {
        #expect(try styled("A\nA").fitted(in: TextBox(width: 90, height: 90, lineLimit: 0)).lineCount == 1)
    }

    @Test func theSizeIsThatOfTheLines() throws {
        let fitted = try styled("AAA AA").fitted(in: TextBox(width: 45, height: 100, fixedSize: 10))
        #expect(fitted.size == [30, 20])
    }

    @Test func aLineIsAsHighAsItsLargestStretch() throws {
        var text = try styled("A\nA")
        text.add("A", font: try blockFont()) { $0.scale = 3 }
        #expect(try text.fitted(in: .roomy).size == [40, 40])
    }

    @Test func letterSpacingGoesOnlyBetweenLetters() throws {
        var text = try styled("AAA")
        text.letterSpacing = 0.5
        #expect(try text.fitted(in: .roomy).size == [40, 10])
    }

    @Test(arguments: [(50.0, Point(50, 20)), (.infinity, Point(80, 10))])
    func textCanBeMeasuredInAnEndlessBox(width: Double, size: Point) throws {
        let box = TextBox(width: width, height: .infinity, fixedSize: 10)
        #expect(try styled("AA AA AA").fitted(in: box).size == size)
    }

    @Test func emptyTextHasNoLines() throws {
        let fitted = try styled("").fitted(in: .roomy)
        #expect(fitted.lineCount == 0)
        #expect(fitted.size == .zero)
        #expect(!fitted.overflows)
    }

    @Test(arguments: [Point(100, 5), Point(5, 100)])
    func aLetterLargerThanTheBoxOverflowsAndIsNotCut(box: Point) throws {
        let fitted = try styled("A").fitted(in: TextBox(size: box))
        #expect(fitted.fontSize == 8)
        #expect(fitted.overflows)
        #expect(!fitted.isCut)
    }

    @Test(arguments: 1...20) func noLargerSizeFits(seed: UInt64) throws {
        var random = Seeded(state: seed)
        let lengths = (0..<Int.random(in: 2...25, using: &random)).map { _ in Int.random(in: 1...7, using: &random) }
        let words = lengths.map { String(repeating: "A", count: $0) }
        let box = TextBox(width: 400, height: .random(in: 150...400, using: &random))
        let size = try styled(words.joined(separator: " ")).fitted(in: box).fontSize

        #expect(fits(lengths, in: box.size, at: size - 1e-6))
        #expect(!fits(lengths, in: box.size, at: size + 1.0 / 128))
    }

    /// Wraps words of so many ems by counting, as a check on the fitter.
    private func fits(_ lengths: [Int], in box: Point, at size: Double) -> Bool {
        let columns = Int(box.x / size)
        var lineCount = 0
        var used = columns
        for length in lengths {
            guard length <= columns else { return false }
            if used + 1 + length <= columns {
                used += 1 + length
            } else {
                lineCount += 1
                used = length
            }
        }
        return Double(lineCount) * size <= box.y
    }
}
