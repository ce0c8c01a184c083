import CardPressSupport

/// An outline as straight edges, for measuring how far inside it a point lies.
package struct FlatOutline: Sendable {
    private struct Edge {
        let start: Point
        let end: Point

        func distance(to point: Point) -> Double {
            let along = end - start
            let share = (point - start).dot(along) / along.dot(along)
            return (start + along * share.clamped(0, 1) - point).length
        }

        /// 1 or -1, by its direction, if it crosses the ray from `point` to the right. Otherwise 0.
        func winding(about point: Point) -> Int {
            guard (start.y <= point.y) != (end.y <= point.y) else { return 0 }
            let crossing = start.x + (point.y - start.y) / (end.y - start.y) * (end.x - start.x)
            return crossing > point.x ? (end.y > start.y ? 1 : -1) : 0
        }
    }

    private let edges: [Edge]
    private let isEvenOdd: Bool

    /// No edge strays further than `tolerance` from a curve.
    package init(_ outline: Outline, tolerance: Double) {
        let contours = outline.path.polylines(tolerance: tolerance, isClosed: false).map(\.points)

        let all = contours.flatMap { corners in zip(corners, corners.dropFirst() + corners.prefix(1)).map(Edge.init) }
        edges = all.filter { $0.start != $0.end }
        isEvenOdd = outline.isEvenOdd
    }

    /// The distance from the nearest edge, which is negative for a point outside.
    package func depth(of point: Point) -> Double {
        let distance = edges.reduce(.infinity) { min($0, $1.distance(to: point)) }
        let winding = edges.reduce(0) { $0 + $1.winding(about: point) }
        let isInside = isEvenOdd ? !winding.isMultiple(of: 2) : winding != 0
        return isInside ? distance : -distance
    }
}
