import CardPressGeometry
import CardPressPixels
import CardPressRaster
import CardPressTestSupport
import Testing

/// Paths with more edges in a row than FreeType copes with.
struct DensePathTests {
    private func alphas(of pieces: [Outline], width: Int, height: Int) throws -> [Int] {
        let figure = Figure(pieces.map { Figure.Piece($0, Affine()) })
        return try paint([DrawItem(.fill(figure, .color(black)))], width: width, height: height).all.map {
            Int($0.alphaChannel)
        }
    }

    /// With one piece the covers are kept as spans, and with two in a mask.
    @Test(arguments: [1, 2])
    func aRowMayHaveThousandsOfEdges(pieces: Int) throws {
        var comb = Path()
        for x in stride(from: 0.0, to: 4000, by: 2) {
            comb.add(polygon: Rect(x: x + 0.75, y: 1, width: 1, height: 1).corners)
        }
        let outside = Outline(Rect(x: -9, y: 0, width: 1, height: 1))
        let found = try alphas(of: Array([Outline(comb), outside].prefix(pieces)), width: 4000, height: 2)
        let expected = Array(repeating: 0, count: 4000) + (0..<2000).flatMap { _ in [64, 191] }

        #expect(found.count == expected.count)
        // A FreeType that copes with the row rounds its covers down.
        #expect(zip(found, expected).allSatisfy { abs($0 - $1) <= 1 })
    }

    /// Going round a tangle and back again adds nothing, by either rule, but makes the path dense.
    @Test(arguments: 0..<4, [false, true])
    func edgesThatCancelLeaveThePlainPolygon(seed: Int, isEvenOdd: Bool) throws {
        var random = Seeded(state: UInt64(seed))
        func points(_ count: Int) -> [Point] {
            (0..<count).map { _ in
                Point(
                    Double(Int.random(in: -20...120, using: &random)), Double(Int.random(in: -20...120, using: &random))
                )
            }
        }
        let plain = Path(polygon: points(7))
        let tangle = points(4000)
        var dense = plain
        dense.add(polygon: tangle)
        dense.add(polygon: tangle.reversed())

        let expected = try alphas(of: [Outline(plain, isEvenOdd: isEvenOdd)], width: 100, height: 100)
        let found = try alphas(of: [Outline(dense, isEvenOdd: isEvenOdd)], width: 100, height: 100)
        #expect(expected.contains(255))
        #expect(zip(expected, found).map { abs($0 - $1) }.max() ?? 0 <= 3)
    }
}
