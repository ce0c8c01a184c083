/// A rectangle along the axes, in any space.
package struct Rect: Sendable, Equatable {
    /// The top left corner.
    package var low: Point
    /// The bottom right corner.
    package var high: Point

    /// It contains nothing, and becomes exactly the first point that it is made to include.
    package static let empty: Rect = Rect(low: Point(repeating: .infinity), high: Point(repeating: -.infinity))

    package init(low: Point = .zero, high: Point) {
        self.low = low
        self.high = high
    }

    package init(corner: Point, size: Point) {
        self.init(low: corner, high: corner + size)
    }

    /// With its centre at the origin.
    package init(centred size: Point) {
        self.init(low: -size / 2, high: size / 2)
    }

    package var size: Point { high - low }
    package var centre: Point { (low + high) / 2 }

    /// Clockwise from the top left.
    package var corners: [Point] { [low, topRight, high, bottomLeft] }

    /// True also when a side is not a number.
    package var isEmpty: Bool { !(low.x < high.x && low.y < high.y) }

    package var topRight: Point { Point(high.x, low.y) }
    package var bottomLeft: Point { Point(low.x, high.y) }

    mutating func include(_ point: Point) {
        low = Point(min(low.x, point.x), min(low.y, point.y))
        high = Point(max(high.x, point.x), max(high.y, point.y))
    }

    /// With `margin` added on every side.
    package func grown(by margin: Double) -> Rect {
        Rect(low: low - margin, high: high + margin)
    }

    /// A point on the edge is inside.
    package func contains(_ point: Point) -> Bool {
        all(low .<= point) && all(point .<= high)
    }

    package func contains(_ other: Rect) -> Bool {
        low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y
    }

    /// Whether they overlap. Sharing an edge is not enough.
    package func meets(_ other: Rect) -> Bool {
        low.x < other.high.x && low.y < other.high.y && high.x > other.low.x && high.y > other.low.y
    }

    /// What both cover.
    package func clipped(to other: Rect) -> Rect {
        Rect(low: pointwiseMax(low, other.low), high: pointwiseMin(high, other.high))
    }

    /// The smallest that holds both.
    package func union(_ other: Rect) -> Rect {
        Rect(low: pointwiseMin(low, other.low), high: pointwiseMax(high, other.high))
    }

    /// The bounds of its mapped corners.
    package func mapped(by map: Affine) -> Rect {
        guard !isEmpty else { return .empty }
        var bounds = Rect.empty
        bounds.include(map(low))
        bounds.include(map(topRight))
        bounds.include(map(bottomLeft))
        bounds.include(map(high))
        return bounds
    }
}
