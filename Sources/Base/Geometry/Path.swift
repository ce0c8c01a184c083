/// Contours of lines and cubic curves, each of which is closed by a line when it is filled.
package struct Path: Sendable {
    package enum Step: Sendable {
        /// Closes the contour before it, and starts another.
        case move(Point)
        case line(Point)
        /// Two control points, then the end.
        case curve(Point, Point, Point)

        package var end: Point {
            switch self {
            case .move(let end), .line(let end), .curve(_, _, let end): end
            }
        }
    }

    /// How far a control point lies from its end in a cubic that follows an eighth of the unit circle: 4/3 tan(π/16).
    private static let eighthHandleLength = 0.265216489839544

    package private(set) var steps: [Step] = []
    /// The bounds of all points, control points too.
    package private(set) var bounds: Rect = .empty
    /// Where the last step ended.
    package private(set) var pen: Point = .zero

    package init() {}

    package init(polygon points: [Point]) {
        add(polygon: points)
    }

    /// As a contour of its own.
    package mutating func add(polygon points: [Point]) {
        guard let first = points.first else { return }
        move(to: first)
        for point in points.dropFirst() {
            line(to: point)
        }
    }

    package mutating func move(to point: Point) {
        add(.move(point), end: point)
    }

    package mutating func line(to point: Point) {
        add(.line(point), end: point)
    }

    package mutating func curve(via first: Point, _ second: Point, to end: Point) {
        bounds.include(first)
        bounds.include(second)
        add(.curve(first, second, end), end: end)
    }

    /// A quadratic curve, which is kept as the cubic that equals it.
    package mutating func curve(via control: Point, to end: Point) {
        let first = (pen + 2 * control) / 3
        let second = (end + 2 * control) / 3
        curve(via: first, second, to: end)
    }

    /// Clockwise quarters of an ellipse, joined to the pen by a line if there is one. Quarter 0 starts at the right.
    package mutating func arc(around centre: Point, radii: Point, quarters: Range<Int>) {
        // Eighths keep even a circle as wide as the largest canvas within a twentieth of a pixel.
        let eighths = quarters.lowerBound * 2..<quarters.upperBound * 2
        let first = centre + Self.direction(eighth: eighths.lowerBound) * radii
        if steps.isEmpty { move(to: first) } else { line(to: first) }

        for eighth in eighths {
            let start = Self.direction(eighth: eighth)
            let end = Self.direction(eighth: eighth + 1)
            let first = start + start.perpendicular * Self.eighthHandleLength
            let second = end - end.perpendicular * Self.eighthHandleLength
            curve(via: centre + first * radii, centre + second * radii, to: centre + end * radii)
        }
    }

    /// Those of the contours themselves, which control points may lie beyond.
    package var tightBounds: Rect {
        var bounds = Rect.empty
        var pen = Point.zero
        for step in steps {
            if case .curve(let first, let second, let end) = step {
                for point in Cubic(start: pen, first: first, second: second, end: end).extremes {
                    bounds.include(point)
                }
            }
            pen = step.end
            bounds.include(pen)
        }
        return bounds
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

    private static func direction(eighth: Int) -> Point {
        Affine.direction(degrees: Double(eighth) * 45)
    }

    private mutating func add(_ step: Step, end: Point) {
        steps.append(step)
        bounds.include(end)
        pen = end
    }
}
