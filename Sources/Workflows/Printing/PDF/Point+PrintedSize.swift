import CardPressGeometry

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
