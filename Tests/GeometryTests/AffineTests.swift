import CardPressGeometry
import CardPressSupport
import Testing

struct AffineTests {
    @Test(
        arguments: [
            (0, [1, 0]), (90, [0, 1]), (180, [-1, 0]), (270, [0, -1]), (-90, [0, -1]), (450, [0, 1]),
            (.infinity, [1, 0]), (.nan, [1, 0]),
        ] as [(Double, Point)])
    func quarterTurnsAreExact(degrees: Double, expected: Point) {
        #expect(Affine.direction(degrees: degrees) == expected)
    }

    @Test(arguments: [-700.0, -45, 1, 30, 44.9, 45, 60, 135, 200, 359.5])
    func directionsAreCosinesAndSines(degrees: Double) {
        let direction = Affine.direction(degrees: degrees)
        #expect(abs(direction.x - cos(degrees * .pi / 180)) < 1e-14)
        #expect(abs(direction.y - sin(degrees * .pi / 180)) < 1e-14)
    }

    @Test(
        arguments: [
            (Affine(), Point(3, 4)),
            (Affine(translation: [10, 20]), Point(13, 24)),
            (Affine(scale: [2, -1], translation: [1, 1]), Point(7, -3)),
            (Affine(degrees: 90), Point(-4, 3)),
            (Affine(xAxis: [1, 0], yAxis: [0.5, 1]), Point(5, 4)),
        ])
    func aMapMovesAPointAndItsInverseMovesItBack(map: Affine, expected: Point) {
        #expect(map([3, 4]) == expected)
        #expect(map.inverse(expected) == [3, 4])
    }

    @Test func aProductAppliesItsRightSideFirst() {
        let double = Affine(scale: [2, 2])
        let shift = Affine(translation: [1, 0])
        #expect((double * shift)([3, 4]) == [8, 8])
        #expect((shift * double)([3, 4]) == [7, 8])
    }

    @Test func aCollapsedMapHasNoFiniteInverse() {
        #expect(!Affine(scale: [0, 1]).inverse([1, 1]).x.isFinite)
    }

    @Test func scaleIsTheLengthOfEachAxis() {
        #expect(Affine(xAxis: [3, 4], yAxis: [0, -2], translation: [9, 9]).scale == [5, 2])
    }

    @Test(arguments: [
        (Affine(scale: [-2, 3]), true),
        (Affine(degrees: 270), true),
        (Affine(degrees: 1), false),
        (Affine(xAxis: [1, 0], yAxis: [0.5, 1]), false),
    ])
    func onlyFlipsAndQuarterTurnsKeepTheAxes(map: Affine, keepsAxes: Bool) {
        #expect(map.keepsAxes == keepsAxes)
    }
}
