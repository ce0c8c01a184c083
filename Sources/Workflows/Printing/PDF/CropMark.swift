import CardPressGeometry

/// A short line in the margin, in line with a cut. Lengths are in points.
package struct CropMark: Sendable, Equatable {
    /// How far from the cards it starts and ends.
    fileprivate static let nearDistance = 2.0
    fileprivate static let farDistance = 14.0

    /// The end nearer the cards.
    package let start: Point
    package let end: Point
}

extension Imposition {
    /// Neighbours without bleed share a cut. Rounding to this many steps a point makes their two edges one number.
    private static let cutStepsPerPoint = 1e4

    /// A mark at both ends of each cut, when the first `count` slots are filled.
    /// `trim` is the trimmed card within a cell.
    package func cropMarks(count: Int, trim: Rect) -> [CropMark] {
        marks(count: count, down: [trim.low.x, trim.high.x], across: [trim.low.y, trim.high.y])
    }

    /// The same for any lines. They run `down` and `across` each cell, at these distances from its top left corner.
    func marks(count: Int, down: [Double], across: [Double]) -> [CropMark] {
        let firstRow = (0..<min(count, columns)).map(place)
        let firstColumn = stride(from: 0, to: count, by: columns).map(place)
        guard let topLeft = firstRow.first, let topRight = firstRow.last, let bottomLeft = firstColumn.last else {
            return []
        }

        var marks: [CropMark] = []
        for x in Self.cuts(at: down, from: firstRow.map(\.low.x)) {
            marks.append(CropMark(from: Point(x, topLeft.low.y), towards: [0, -1]))
            marks.append(CropMark(from: Point(x, bottomLeft.high.y), towards: [0, 1]))
        }
        for y in Self.cuts(at: across, from: firstColumn.map(\.low.y)) {
            marks.append(CropMark(from: Point(topLeft.low.x, y), towards: [-1, 0]))
            marks.append(CropMark(from: Point(topRight.high.x, y), towards: [1, 0]))
        }
        return marks
    }

    /// Where a line of cells is cut, in order and each place once.
    private static func cuts(at distances: [Double], from cellStarts: [Double]) -> [Double] {
        let edges = cellStarts.flatMap { start in distances.map { start + $0 } }
        let rounded = edges.map { ($0 * cutStepsPerPoint).rounded() / cutStepsPerPoint }
        return Set(rounded).sorted()
    }
}

extension CropMark {
    /// `edge` is where the cut leaves the cards, and `outwards` is one point long.
    fileprivate init(from edge: Point, towards outwards: Point) {
        self.init(start: edge + outwards * Self.nearDistance, end: edge + outwards * Self.farDistance)
    }
}
