import Geometry
import Support

/// Where cards of one size go on paper. Lengths are in points.
package struct Imposition: Sendable {
    package enum Duplex: String, Sendable, CaseIterable {
        case long, short
    }

    package let page: Point
    package let columns: Int
    package let rows: Int
    /// A card with its bleed.
    let cell: Point
    private let gap: Double

    package var capacity: Int { columns * rows }

    /// Turns the paper whichever way holds more, and centres the grid.
    package init(cell: Point, paper: Point, margin: Double, gap: Double) throws {
        let fits = [paper, Point(paper.y, paper.x)].map { page in
            let counts = ((page - 2 * margin + gap) / (cell + gap) + 1e-6).rounded(.down)
            return (page: page, columns: Int(counts.x, within: 0...1000), rows: Int(counts.y, within: 0...1000))
        }
        let best = fits[1].columns * fits[1].rows > fits[0].columns * fits[0].rows ? fits[1] : fits[0]
        guard best.columns * best.rows > 0 else {
            let millimetres = { (size: Point) in
                "\((size.x / 72 * 25.4).short(0)) × \((size.y / 72 * 25.4).short(0)) mm"
            }
            throw Failure(
                "the card is \(millimetres(cell)), too large for \(millimetres(paper)) paper with its margins",
                hint: "give it a printed size with --card-size, or use larger --paper")
        }
        (page, columns, rows, self.cell, self.gap) = (best.page, best.columns, best.rows, cell, gap)
    }

    private var grid: Rect {
        let size = Point(Double(columns), Double(rows)) * (cell + gap) - gap
        return Rect(low: (page - size) / 2, high: (page + size) / 2)
    }

    func place(of slot: Int) -> Rect {
        let corner = grid.low + Point(Double(slot % columns), Double(slot / columns)) * (cell + gap)
        return Rect(low: corner, high: corner + cell)
    }

    /// Whether the paper turns about its top edge. The backs then run up the page and stand on their heads,
    /// so that a cut card turns over like the page of a book.
    func tumbles(_ duplex: Duplex) -> Bool { (duplex == .long) == (page.x > page.y) }

    /// The place on the other side of the paper.
    func behind(_ rect: Rect, _ duplex: Duplex) -> Rect {
        rect.mapped(
            by: tumbles(duplex)
                ? Affine(scale: [1, -1], translation: [0, page.y]) : Affine(scale: [-1, 1], translation: [page.x, 0]))
    }

    /// Short lines in the margins, in line with each cut. `trim` is the trimmed card within a cell.
    func cropMarks(count: Int, trim: Rect) -> [(from: Point, to: Point)] {
        let lastRow = (count - 1) / columns
        let used = Rect(
            low: grid.low, high: Point(place(of: min(count, columns) - 1).high.x, place(of: lastRow * columns).high.y))
        var marks: [(from: Point, to: Point)] = []
        for (axis, slots) in [Array(0..<min(count, columns)), (0...lastRow).map { $0 * columns }].enumerated() {
            let cuts = slots.flatMap { slot in
                [trim.low, trim.high].map { ((place(of: slot).low + $0)[axis] * 1e4).rounded() / 1e4 }
            }
            for cut in Set(cuts).sorted() {
                let point = { (across: Double) in axis == 0 ? Point(cut, across) : Point(across, cut) }
                let (low, high) = (used.low[1 - axis], used.high[1 - axis])
                marks += [(point(low - 2), point(low - 14)), (point(high + 2), point(high + 14))]
            }
        }
        return marks
    }
}
