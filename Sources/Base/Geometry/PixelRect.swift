import CardPressSupport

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
