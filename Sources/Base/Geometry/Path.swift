import Support

/// Closed contours of lines and cubic curves, filled by the non-zero rule.
package struct Path: Sendable {
    package enum Step: Sendable {
        case move(Point)
        case line(Point)
        case curve(Point, Point, Point)
    }

    package private(set) var steps: [Step] = []
    /// The bounds of all points, control points too.
    package private(set) var bounds: Rect = .empty
    private var pen = Point.zero

    package init() {}

    package init(polygon points: [Point]) {
        for point in points { if steps.isEmpty { move(to: point) } else { line(to: point) } }
    }

    package mutating func move(to point: Point) { add(.move(point), end: point) }
    package mutating func line(to point: Point) { add(.line(point), end: point) }

    package mutating func curve(via first: Point, _ second: Point, to end: Point) {
        bounds.include(first)
        bounds.include(second)
        add(.curve(first, second, end), end: end)
    }

    package mutating func curve(via control: Point, to end: Point) {
        curve(via: (pen + 2 * control) / 3, (end + 2 * control) / 3, to: end)
    }

    /// Clockwise quarters of an ellipse from the pen, or from a new contour. Quarter 0 starts at the right.
    package mutating func arc(around centre: Point, radii: Point, quarters: Range<Int>) {
        // Eighths keep even a circle as wide as the largest canvas within a twentieth of a pixel.
        let handle = 0.265216489839544
        let unit = { (eighth: Int) in Affine.direction(degrees: Double(eighth) * 45) }
        let start = centre + unit(quarters.lowerBound * 2) * radii
        if steps.isEmpty { move(to: start) } else { line(to: start) }
        for eighth in quarters.lowerBound * 2..<quarters.upperBound * 2 {
            let (from, to) = (unit(eighth), unit(eighth + 1))
            let first = from + Point(-from.y, from.x) * handle
            let second = to - Point(-to.y, to.x) * handle
            curve(via: centre + first * radii, centre + second * radii, to: centre + to * radii)
        }
    }

    private mutating func add(_ step: Step, end: Point) {
        steps.append(step)
        bounds.include(end)
        pen = end
    }

    package func mapped(by map: Affine) -> Path {
        var path = Path()
        path.steps.reserveCapacity(steps.count)
        for step in steps {
            switch step {
            case .move(let point): path.move(to: map(point))
            case .line(let point): path.line(to: map(point))
            case .curve(let first, let second, let end): path.curve(via: map(first), map(second), to: map(end))
            }
        }
        return path
    }

    /// The same inside `box`, with everything else pressed onto its edge, so that FreeType sees only small numbers.
    package func confined(to box: Rect) -> Path {
        if box.contains(bounds) { return self }
        var (path, start, pen) = (Path(), Point.zero, Point.zero)
        for step in steps {
            switch step {
            case .move(let point):
                if !path.steps.isEmpty { path.confineLine(pen, start, to: box) }
                path.move(to: box.nearest(to: point))
                (start, pen) = (point, point)
            case .line(let point):
                path.confineLine(pen, point, to: box)
                pen = point
            case .curve(let first, let second, let end):
                path.confineCurve(pen, first, second, end, to: box, depth: 0)
                pen = end
            }
        }
        if !path.steps.isEmpty { path.confineLine(pen, start, to: box) }
        return path
    }

    private mutating func confineLine(_ from: Point, _ to: Point, to box: Rect) {
        let (low, high) = ((box.low - from) / (to - from), (box.high - from) / (to - from))
        for part in [low.x, low.y, high.x, high.y].filter({ $0 > 0 && $0 < 1 }).sorted() {
            line(to: box.nearest(to: from + (to - from) * part))
        }
        line(to: box.nearest(to: to))
    }

    private mutating func confineCurve(_ a: Point, _ b: Point, _ c: Point, _ d: Point, to box: Rect, depth: Int) {
        var hull = Rect.empty
        for point in [a, b, c, d] { hull.include(point) }
        if box.contains(hull) { return curve(via: b, c, to: d) }
        guard box.meets(hull), hull.size.max() > 2, hull.size.max() < 1e15, depth < 60 else {
            return confineLine(a, d, to: box)
        }
        let (ab, bc, cd) = ((a + b) / 2, (b + c) / 2, (c + d) / 2)
        let (left, right) = ((ab + bc) / 2, (bc + cd) / 2)
        confineCurve(a, ab, left, (left + right) / 2, to: box, depth: depth + 1)
        confineCurve((left + right) / 2, right, cd, d, to: box, depth: depth + 1)
    }
}

extension Rect {
    fileprivate func nearest(to point: Point) -> Point {
        Point(point.x.clamped(low.x, high.x), point.y.clamped(low.y, high.y))
    }
}

/// A finished path with its fingerprint, cheap to share.
package final class Outline: Sendable {
    package let path: Path
    package let digest: Digest
    /// Set when the path is exactly this rectangle.
    package let rect: Rect?

    package init(_ path: Path, rect: Rect? = nil) {
        self.path = path
        self.rect = rect
        digest = Digest { digest in
            for step in path.steps {
                switch step {
                case .move(let point):
                    digest.add(1)
                    digest.add(point)
                case .line(let point):
                    digest.add(2)
                    digest.add(point)
                case .curve(let first, let second, let end):
                    digest.add(3)
                    digest.add(Affine(xAxis: first, yAxis: second, translation: end))
                }
            }
        }
    }

    package convenience init(_ rect: Rect) { self.init(Path(polygon: rect.corners), rect: rect) }
}
