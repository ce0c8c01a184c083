import CardPressGeometry
import Testing

struct PolylineTests {
    @Test func aDashGoesRoundACorner() {
        let dashes = Polyline([[0, 0], [8, 0], [8, 8]]).dashes([4, 2])
        #expect(dashes.map(\.points) == [[[0, 0], [4, 0]], [[6, 0], [8, 0], [8, 2]], [[8, 4], [8, 8]]])
    }

    @Test func anOddPatternIsOnAndOffInTurn() {
        let dashes = Polyline([[0, 0], [16, 0]]).dashes([1, 2, 3])
        #expect(dashes.map { $0.points.map(\.x) } == [[0, 1], [3, 6], [7, 9], [12, 13], [15, 16]])
    }

    @Test(arguments: [(PolylineStroker.Cap.butt, 0.0), (.round, 2)])
    func onlyARoundCapReachesPastTheEnd(cap: PolylineStroker.Cap, reach: Double) {
        let paths = PolylineStroker(radius: 2, cap: cap, tolerance: 0.01).paths(along: [Polyline([[0, 0], [8, 0]])])
        #expect(paths.map(\.bounds) == [Rect(low: [-reach, -2], high: [8 + reach, 2])])
    }

    @Test func aLongZigzagIsSplitForFreeType() {
        let zigzag = Polyline((0..<5000).map { Point(Double($0), $0.isMultiple(of: 2) ? 0 : 900) })
        let paths = PolylineStroker(radius: 500, cap: .round, tolerance: 0.01).paths(along: [zigzag])
        #expect(paths.allSatisfy { $0.steps.count < Int16.max })
        #expect(paths.last?.bounds.high.x ?? 0 > 5498)
    }
}
