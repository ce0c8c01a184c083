import CardPressGeometry
import Testing

struct RectTests {
    let rect = Rect(low: [1, 2], high: [5, 8])

    @Test func itKnowsItsSizeCentreAndCorners() {
        #expect(rect.size == [4, 6])
        #expect(rect.centre == [3, 5])
        #expect(rect.corners == [[1, 2], [5, 2], [5, 8], [1, 8]])
    }

    @Test func aCentredOneLiesAroundTheOrigin() {
        #expect(Rect(centred: [4, 6]) == Rect(low: [-2, -3], high: [2, 3]))
    }

    @Test func growingMovesEverySide() {
        #expect(rect.grown(by: 1) == Rect(low: [0, 1], high: [6, 9]))
    }

    @Test(arguments: [Rect.empty, Rect(high: [0, 5]), Rect(high: [5, -1]), Rect(high: [.nan, 5])])
    func oneWithNoAreaIsEmptyAndStaysSoWhenMapped(rect: Rect) {
        #expect(rect.isEmpty)
        #expect(rect.mapped(by: Affine(degrees: 30)) == .empty)
    }

    @Test(arguments: [([1, 2], true), ([5, 8], true), ([0.9, 5], false), ([3, 8.1], false)] as [(Point, Bool)])
    func itsEdgeIsInside(point: Point, isInside: Bool) {
        #expect(rect.contains(point) == isInside)
    }

    @Test(arguments: [
        (Rect(low: [1, 2], high: [5, 8]), true, true),
        (Rect(low: [4, 7], high: [9, 9]), false, true),
        (Rect(low: [5, 2], high: [9, 8]), false, false),
    ])
    func containingAndMeeting(other: Rect, contains: Bool, meets: Bool) {
        #expect(rect.contains(other) == contains)
        #expect(rect.meets(other) == meets)
    }

    @Test func mappingGivesTheBoundsOfAllFourCorners() {
        let diagonal = Affine(xAxis: [1, 1], yAxis: [-1, 1])
        #expect(rect.mapped(by: diagonal) == Rect(low: [-7, 3], high: [3, 13]))
    }
}
