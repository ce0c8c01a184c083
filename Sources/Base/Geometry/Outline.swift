import CardPressSupport

/// A finished path with its digest, cheap to share.
package final class Outline: Sendable {
    package let path: Path
    package let digest: Digest
    /// Set when the path is exactly this rectangle.
    package let rect: Rect?
    /// A rectangle that it covers, if one is known.
    package let core: Rect?
    /// Whether it is filled by the even-odd rule, and not by the non-zero one.
    package let isEvenOdd: Bool

    package init(_ path: Path, rect: Rect? = nil, core: Rect? = nil, isEvenOdd: Bool = false) {
        self.path = path
        self.rect = rect
        self.core = rect ?? core
        self.isEvenOdd = isEvenOdd
        digest = Digest { digest in
            for step in path.steps {
                // The first number tells the kinds of step apart.
                switch step {
                case .move: digest.add(1)
                case .line: digest.add(2)
                case .curve(let first, let second, _):
                    digest.add(3)
                    digest.add(first)
                    digest.add(second)
                }
                digest.add(step.end)
            }
            digest.add(isEvenOdd)
        }
    }

    package convenience init(_ rect: Rect) {
        self.init(Path(polygon: rect.corners), rect: rect)
    }
}

/// The radii of a rectangle's corners, clockwise from the top left.
package typealias Radii = SIMD4<Double>

extension Outline {
    /// Quarters of a circle are counted clockwise from its right.
    private static let topLeftQuarter = 2
    /// How far the middle of a round corner lies from each side, in radii: a little over 1 − √½.
    private static let cornerDepth = 0.3

    /// A rectangle with round corners. As in CSS, if two on one side would overlap, all shrink alike.
    package static func rectangle(_ rect: Rect, cornerRadii: Radii) -> Outline {
        let radii = cornerRadii.fitted(to: rect.size)
        guard radii.max() > 0 else { return Outline(rect) }
        var path = Path()
        for corner in radii.indices {
            let radius = radii[corner]
            let centre = rect.grown(by: -radius).corners[corner]
            let quarter = topLeftQuarter + corner
            path.arc(around: centre, radii: Point(repeating: radius), quarters: quarter..<quarter + 1)
        }
        return Outline(path, core: rect.grown(by: -radii.max() * cornerDepth))
    }
}

extension Radii {
    fileprivate func fitted(to size: Point) -> Radii {
        // Equal radii become exactly half the shorter side, which a ratio would miss by a rounding.
        if min() == max() { return Radii(repeating: Swift.min(size.min() / 2, x)) }
        let sums = self + Radii(y, z, w, x)
        let overlap = (sums / Radii(size.x, size.y, size.x, size.y)).max()
        return overlap > 1 ? self / overlap : self
    }
}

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
