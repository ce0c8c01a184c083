import CardPressSupport

/// A position, a size or a direction, with x to the right and y down.
package typealias Point = SIMD2<Double>

extension Point {
    /// The same vector after a clockwise quarter turn.
    package var perpendicular: Point { Point(-y, x) }

    package var length: Double { dot(self).squareRoot() }

    package func dot(_ other: Point) -> Double { (self * other).sum() }

    /// Positive if `other` lies less than half a turn clockwise of this.
    package func cross(_ other: Point) -> Double { x * other.y - y * other.x }
}

extension Point: Digestible {
    @usableFromInline package func add(to digest: inout Digest.Builder) {
        digest.add(x)
        digest.add(y)
    }
}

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

/// A block of whole pixels.
package struct PixelRect: Sendable, Equatable {
    package var columns: Range<Int>
    package var rows: Range<Int>

    package static let empty: PixelRect = PixelRect(columns: 0..<0, rows: 0..<0)

    /// An edge this close to a pixel's boundary counts as on it, so that a rounding error costs no row or column.
    package static let tolerance: Double = 1e-6

    /// Far beyond any canvas, and near enough that an area cannot overflow.
    private static let farthestEdge = 1 << 28

    package init(columns: Range<Int>, rows: Range<Int>) {
        self.columns = columns
        self.rows = rows
    }

    /// With its top left pixel at (0, 0).
    package init(width: Int, height: Int) {
        self.init(columns: 0..<width, rows: 0..<height)
    }

    /// The pixels that `rect` touches.
    package init(around rect: Rect) {
        let low = (rect.low + Self.tolerance).rounded(.down)
        let high = (rect.high - Self.tolerance).rounded(.up)
        guard low.x < high.x, low.y < high.y else {
            self = .empty
            return
        }
        self.init(columns: Self.edge(low.x)..<Self.edge(high.x), rows: Self.edge(low.y)..<Self.edge(high.y))
    }

    private static func edge(_ value: Double) -> Int {
        Int(value, within: -farthestEdge...farthestEdge)
    }

    package var isEmpty: Bool { columns.isEmpty || rows.isEmpty }

    /// The number of pixels.
    package var area: Int { columns.count * rows.count }

    package var rect: Rect {
        Rect(
            low: Point(Double(columns.lowerBound), Double(rows.lowerBound)),
            high: Point(Double(columns.upperBound), Double(rows.upperBound)))
    }

    /// The pixels that are in both, or `empty` if there are none.
    package func clipped(to other: PixelRect) -> PixelRect {
        let part = PixelRect(columns: columns.clamped(to: other.columns), rows: rows.clamped(to: other.rows))
        return part.isEmpty ? .empty : part
    }

    /// The smallest block that holds the pixels of both.
    package func union(_ other: PixelRect) -> PixelRect {
        if isEmpty { return other }
        if other.isEmpty { return self }
        return PixelRect(columns: Self.hull(columns, other.columns), rows: Self.hull(rows, other.rows))
    }

    private static func hull(_ first: Range<Int>, _ second: Range<Int>) -> Range<Int> {
        min(first.lowerBound, second.lowerBound)..<max(first.upperBound, second.upperBound)
    }
}

extension PixelRect: Digestible {
    package func add(to digest: inout Digest.Builder) {
        digest.add(rect.low)
        digest.add(rect.high)
    }
}
