import CardPressGeometry

/// A padding in card units.
struct Insets {
    /// At the left and the top.
    let low: Point
    /// At the right and the bottom.
    let high: Point

    /// Across and down.
    var size: Point { low + high }

    /// Of what it leaves of a box, from that box's own centre.
    var centre: Point { (low - high) / 2 }

    func inside(_ box: Point) -> Point {
        pointwiseMax(box - size, .zero)
    }
}
