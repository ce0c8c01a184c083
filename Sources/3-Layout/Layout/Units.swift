import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressSupport

/// Turns lengths as they are written into card units.
struct Units {
    /// Lengths are bounded so that no product of them overflows.
    static let longest = 1e12

    let dpi: Double
    /// The size that percentages are of.
    let whole: Point

    /// A length that has no axis and cannot be negative. A percentage is of the shorter side.
    func distance(_ length: Length) -> Double {
        max(0, convert(length, whole: whole.min()))
    }

    func radii(_ corners: CornerRadii) -> Radii {
        Radii(corners.clockwise.map(distance))
    }

    func point(_ pair: Pair) -> Point {
        Point(convert(pair.x, whole: whole.x), convert(pair.y, whole: whole.y))
    }

    /// A percentage is of the axis that the side lies across.
    func insets(_ padding: Padding) -> Insets {
        Insets(
            low: pointwiseMax(point(Pair(padding.left, padding.top)), .zero),
            high: pointwiseMax(point(Pair(padding.right, padding.bottom)), .zero))
    }

    func convert(_ length: Length, whole: Double) -> Double {
        let value = length.inPixels(dpi: dpi, whole: whole)
        return value.isNaN ? 0 : value.clamped(-Self.longest, Self.longest)
    }
}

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

extension Arrangement.Axis {
    var other: Arrangement.Axis { self == .horizontal ? .vertical : .horizontal }
}

extension Point {
    subscript(axis: Arrangement.Axis) -> Double {
        get { axis == .horizontal ? x : y }
        set { if axis == .horizontal { x = newValue } else { y = newValue } }
    }
}

extension Pair {
    subscript(axis: Arrangement.Axis) -> Length { axis == .horizontal ? x : y }
}
