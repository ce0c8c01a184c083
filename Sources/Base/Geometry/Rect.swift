import Support

/// A rectangle along the axes, in any space.
package struct Rect: Sendable, Equatable {
    package var low: Point
    package var high: Point

    /// Contains nothing; a union with it changes nothing.
    package static let empty: Rect = Rect(low: Point(repeating: .infinity), high: Point(repeating: -.infinity))

    package init(low: Point = .zero, high: Point) {
        self.low = low
        self.high = high
    }

    package init(centred size: Point) { self.init(low: -size / 2, high: size / 2) }

    package var size: Point { high - low }
    package var centre: Point { (low + high) / 2 }
    package var corners: [Point] { [low, Point(high.x, low.y), high, Point(low.x, high.y)] }
    package var isEmpty: Bool { !(low.x < high.x && low.y < high.y) }

    mutating func include(_ point: Point) {
        low = Point(min(low.x, point.x), min(low.y, point.y))
        high = Point(max(high.x, point.x), max(high.y, point.y))
    }

    package func grown(by margin: Double) -> Rect { Rect(low: low - margin, high: high + margin) }

    package func contains(_ point: Point) -> Bool { all(low .<= point) && all(point .<= high) }

    package func contains(_ other: Rect) -> Bool {
        low.x <= other.low.x && low.y <= other.low.y && high.x >= other.high.x && high.y >= other.high.y
    }

    package func meets(_ other: Rect) -> Bool {
        low.x < other.high.x && low.y < other.high.y && high.x > other.low.x && high.y > other.low.y
    }

    package func mapped(by map: Affine) -> Rect {
        guard !isEmpty else { return .empty }
        var bounds = Rect.empty
        for index in 0..<4 { bounds.include(map(Point(index & 1 == 0 ? low.x : high.x, index < 2 ? low.y : high.y))) }
        return bounds
    }
}

/// A block of whole pixels.
package struct PixelRect: Sendable, Equatable {
    package var columns: Range<Int>
    package var rows: Range<Int>

    package static let empty: PixelRect = PixelRect(columns: 0..<0, rows: 0..<0)

    package init(columns: Range<Int>, rows: Range<Int>) {
        self.columns = columns
        self.rows = rows
    }

    package init(width: Int, height: Int) { self.init(columns: 0..<width, rows: 0..<height) }

    /// The pixels that `rect` touches.
    package init(around rect: Rect) {
        let whole = { (value: Double) in Int(value, within: -(1 << 28)...1 << 28) }
        let (low, high) = ((rect.low + 1e-6).rounded(.down), (rect.high - 1e-6).rounded(.up))
        guard low.x < high.x, low.y < high.y else {
            self = .empty
            return
        }
        self.init(columns: whole(low.x)..<whole(high.x), rows: whole(low.y)..<whole(high.y))
    }

    package var isEmpty: Bool { columns.isEmpty || rows.isEmpty }
    package var area: Int { columns.count * rows.count }

    package var rect: Rect {
        Rect(
            low: Point(Double(columns.lowerBound), Double(rows.lowerBound)),
            high: Point(Double(columns.upperBound), Double(rows.upperBound)))
    }

    package func clipped(to other: PixelRect) -> PixelRect {
        let part = PixelRect(columns: columns.clamped(to: other.columns), rows: rows.clamped(to: other.rows))
        return part.isEmpty ? .empty : part
    }

    package func union(_ other: PixelRect) -> PixelRect {
        guard !isEmpty, !other.isEmpty else { return isEmpty ? other : self }
        let join = { (a: Range<Int>, b: Range<Int>) in min(a.lowerBound, b.lowerBound)..<max(a.upperBound, b.upperBound)
        }
        return PixelRect(columns: join(columns, other.columns), rows: join(rows, other.rows))
    }
}
