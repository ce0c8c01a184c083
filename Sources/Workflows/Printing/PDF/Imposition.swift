import CardPressGeometry
import CardPressModel
import CardPressSupport

/// Where cards of one size go on paper: a centred grid of cells, whose slots count from 0 along each row.
/// Lengths are in points, from the top-left corner of the page.
package struct Imposition: Sendable {
    package typealias Duplex = PrintOptions.Duplex

    /// In cells. Without it, rounding would lose a row that fits exactly.
    private static let fitTolerance = 1e-6
    private static let cellsInLine = 0...1000

    /// The paper as it lies.
    package let page: Point
    package let columns: Int
    package let rows: Int
    /// A card with its bleed.
    private let cell: Point
    private let gap: Double

    package var capacity: Int { columns * rows }

    /// Turns the paper if it holds more cards that way. It throws if it holds none.
    package init(cell: Point, paper: Point, margin: Double, gap: Double) throws {
        let asGiven = Imposition(cell: cell, page: paper, margin: margin, gap: gap)
        let turned = Imposition(cell: cell, page: paper.turned, margin: margin, gap: gap)
        self = turned.capacity > asGiven.capacity ? turned : asGiven

        guard capacity > 0 else {
            throw Failure(
                .invalidOption,
                "the card is \(cell.inMillimeters), too large for \(paper.inMillimeters) paper with its margins",
                hint: "give it a printed size with --card-size, or use larger --paper")
        }
    }

    private init(cell: Point, page: Point, margin: Double, gap: Double) {
        // The last cell of a line has no gap after it.
        let room = page - 2 * margin + gap
        let counts = (room / (cell + gap) + Self.fitTolerance).rounded(.down)
        columns = Int(counts.x, within: Self.cellsInLine)
        rows = Int(counts.y, within: Self.cellsInLine)
        self.page = page
        self.cell = cell
        self.gap = gap
    }

    /// The slot's cell on the front of the paper.
    package func place(of slot: Int) -> Rect {
        let corner = gridCorner + Point(Double(slot % columns), Double(slot / columns)) * pitch
        return Rect(low: corner, high: corner + cell)
    }

    /// Whether the paper turns about its top edge. The backs then run up the page and stand on their heads,
    /// so that a cut card turns over like the page of a book.
    package func tumbles(_ duplex: Duplex) -> Bool {
        switch duplex {
        case .long: page.isLandscape
        case .short: !page.isLandscape
        }
    }

    /// The same place on the other side of the paper.
    package func behind(_ rect: Rect, turnedOn duplex: Duplex) -> Rect {
        let mirror =
            tumbles(duplex)
            ? Affine(scale: [1, -1], translation: [0, page.y])
            : Affine(scale: [-1, 1], translation: [page.x, 0])
        return rect.mapped(by: mirror)
    }

    /// From one cell to the next.
    private var pitch: Point { cell + gap }

    private var gridCorner: Point {
        let size = Point(Double(columns), Double(rows)) * pitch - gap
        return (page - size) / 2
    }
}

extension Point {
    /// A size in points, as messages show it.
    fileprivate var inMillimeters: String {
        let size = self / Length.pointsPerInch * Length.millimetersPerInch
        return "\(size.x.short(0)) × \(size.y.short(0)) mm"
    }
}
