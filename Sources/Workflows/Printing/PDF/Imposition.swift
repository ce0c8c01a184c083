import CardPressGeometry
import CardPressModel
import CardPressPDF
import CardPressSupport

/// Where cards of one size go on paper: a centred grid of cells, whose slots count from 0 along each row.
/// Lengths are in points, from the top-left corner of the page.
package struct Imposition: Sendable {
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
                hint: "give it a printed size with \(OptionName.cardSize), or use larger \(OptionName.paper)")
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
    package func tumbles(_ duplex: PrintOptions.Duplex) -> Bool {
        switch duplex {
        case .long: page.isLandscape
        case .short: !page.isLandscape
        }
    }

    /// The same place on the other side of the paper.
    package func behind(_ rect: Rect, turnedOn duplex: PrintOptions.Duplex) -> Rect {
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

/// Crop marks, which are short lines in the margin, in line with the cuts.
extension Imposition {
    /// How far from the cards a mark starts and ends.
    private static let nearDistance = 2.0
    private static let farDistance = 14.0
    /// Neighbours without bleed share a cut. Rounding to this many steps a point makes their two edges one number.
    private static let cutStepsPerPoint = 1e4

    /// A mark at both ends of each cut, when the first `count` slots are filled.
    /// `trim` is the trimmed card within a cell.
    package func cropMarks(count: Int, trim: Rect) -> [PDFWriter.Hairline] {
        marks(count: count, down: [trim.low.x, trim.high.x], across: [trim.low.y, trim.high.y])
    }

    /// The same for any lines. They run `down` and `across` each cell, at these distances from its top left corner.
    func marks(count: Int, down: [Double], across: [Double], isDashed: Bool = false) -> [PDFWriter.Hairline] {
        let firstRow = (0..<min(count, columns)).map(place)
        let firstColumn = stride(from: 0, to: count, by: columns).map(place)
        guard let topLeft = firstRow.first, let topRight = firstRow.last, let bottomLeft = firstColumn.last else {
            return []
        }

        func mark(from edge: Point, towards outwards: Point) -> PDFWriter.Hairline {
            PDFWriter.Hairline(
                from: edge + outwards * Self.nearDistance, to: edge + outwards * Self.farDistance, isDashed: isDashed)
        }
        let upright = Self.cuts(at: down, from: firstRow.map(\.low.x)).flatMap { x in
            [mark(from: [x, topLeft.low.y], towards: [0, -1]), mark(from: [x, bottomLeft.high.y], towards: [0, 1])]
        }
        let level = Self.cuts(at: across, from: firstColumn.map(\.low.y)).flatMap { y in
            [mark(from: [topLeft.low.x, y], towards: [-1, 0]), mark(from: [topRight.high.x, y], towards: [1, 0])]
        }
        return upright + level
    }

    /// Where a line of cells is cut, in order and each place once.
    private static func cuts(at distances: [Double], from cellStarts: [Double]) -> [Double] {
        let edges = cellStarts.flatMap { start in distances.map { start + $0 } }
        let rounded = edges.map { ($0 * cutStepsPerPoint).rounded() / cutStepsPerPoint }
        return Set(rounded).sorted()
    }
}

/// A point as the size of a card or of paper, in PDF points.
extension Point {
    /// Sizes that differ by less than this are cut as one.
    private static let cuttingTolerance = 0.05

    var isLandscape: Bool { x > y }

    /// After a quarter turn.
    var turned: Point { Point(y, x) }

    func isAlike(_ other: Point) -> Bool {
        abs(x - other.x) < Self.cuttingTolerance && abs(y - other.y) < Self.cuttingTolerance
    }
}
