import CardPressEncoders
import CardPressGeometry
import CardPressPrinting
import CardPressSupport
import Testing

struct ImpositionTests {
    struct Fit {
        var cell = Point.poker
        var margin = 18.0
        var gap = 0.0
        let page: Point
        let columns: Int
        let rows: Int
    }

    static let landscapeLetter = Point(792, 612)

    /// Two columns and two rows of 40 × 60 with a gap of 10, which start at (5, 10).
    let portrait: Imposition
    /// The same, turned.
    let landscape: Imposition

    init() throws {
        portrait = try Imposition(cell: [40, 60], paper: [100, 150], margin: 5, gap: 10)
        landscape = try Imposition(cell: [60, 40], paper: [100, 150], margin: 5, gap: 10)
    }

    @Test(arguments: [
        // Three rows and two margins are exactly the paper's height.
        Fit(page: .letter, columns: 3, rows: 3),
        Fit(margin: 19, page: landscapeLetter, columns: 4, rows: 2),
        Fit(gap: 1, page: landscapeLetter, columns: 4, rows: 2),
        Fit(cell: [360, 216], page: landscapeLetter, columns: 2, rows: 2),
        // Turning gains nothing, so the paper stays as it was given.
        Fit(cell: [250, 250], page: .letter, columns: 2, rows: 3),
        Fit(cell: .letter, margin: 0, gap: 50, page: .letter, columns: 1, rows: 1),
        Fit(cell: [0.01, 0.01], page: .letter, columns: 1000, rows: 1000),
    ])
    func thePaperLiesTheWayThatHoldsMore(fit: Fit) throws {
        let imposition = try Imposition(cell: fit.cell, paper: .letter, margin: fit.margin, gap: fit.gap)
        #expect(imposition.page == fit.page)
        #expect(imposition.columns == fit.columns)
        #expect(imposition.rows == fit.rows)
        #expect(imposition.capacity == fit.columns * fit.rows)
    }

    @Test func roundingDoesNotLoseACellThatFitsExactly() throws {
        // In floating point, 0.3 / 0.1 is just below 3.
        let imposition = try Imposition(cell: [0.1, 0.1], paper: [0.3, 0.3], margin: 0, gap: 0)
        #expect(imposition.capacity == 9)
    }

    @Test(arguments: [18.0, 5000])
    func aCardThatDoesNotFitIsRefusedInMillimetres(margin: Double) {
        let failure = #expect(throws: Failure.self) {
            try Imposition(cell: [720, 1440], paper: .letter, margin: margin, gap: 0)
        }
        #expect(failure?.cause == "the card is 254 × 508 mm, too large for 216 × 279 mm paper with its margins")
    }

    @Test(arguments: [(0, Point(5, 10)), (1, Point(55, 10)), (2, Point(5, 80)), (3, Point(55, 80))])
    func slotsRunAlongTheRowsOfACentredGrid(slot: Int, corner: Point) {
        #expect(portrait.place(of: slot) == Rect(low: corner, high: corner + [40, 60]))
    }

    @Test func paperTumblesWhenItIsTurnedOnItsTopEdge() {
        #expect(!portrait.tumbles(.long))
        #expect(portrait.tumbles(.short))
        #expect(landscape.tumbles(.long))
        #expect(!landscape.tumbles(.short))
    }

    @Test func aPlaceIsMirroredAcrossThePaper() {
        let rect = Rect(low: [1, 2], high: [11, 22])
        #expect(portrait.behind(rect, turnedOn: .long) == Rect(low: [89, 2], high: [99, 22]))
        #expect(portrait.behind(rect, turnedOn: .short) == Rect(low: [1, 128], high: [11, 148]))
        #expect(landscape.behind(rect, turnedOn: .long) == Rect(low: [1, 78], high: [11, 98]))
        #expect(landscape.behind(rect, turnedOn: .short) == Rect(low: [139, 2], high: [149, 22]))
    }

    @Test func cropMarksLieInLineWithTheCutsAndOutsideTheBleed() {
        let marks = portrait.cropMarks(count: 1, trim: Rect(low: [3, 3], high: [37, 57]))
        #expect(
            marks.map(\.start) == [[8, 8], [8, 72], [42, 8], [42, 72], [3, 13], [47, 13], [3, 67], [47, 67]])
        #expect(
            marks.map(\.end) == [[8, -4], [8, 84], [42, -4], [42, 84], [-9, 13], [59, 13], [-9, 67], [59, 67]])
    }

    @Test(arguments: [(0, 0), (1, 4), (2, 6), (3, 8), (4, 8)])
    func onlyFilledColumnsAndRowsAreMarked(cards: Int, cuts: Int) {
        #expect(portrait.cropMarks(count: cards, trim: Rect(high: [40, 60])).count == 2 * cuts)
    }

    @Test func neighboursWithoutBleedShareACut() throws {
        let cell = Point(178.583, 249.449)
        let imposition = try Imposition(cell: cell, paper: .letter, margin: 18, gap: 0)
        // Three by three cards take four cuts each way.
        #expect(imposition.cropMarks(count: 9, trim: Rect(high: cell)).count == 2 * 8)
    }
}
