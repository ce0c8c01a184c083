package import CardPressCFreeType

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

/// A cubic Bézier curve, with its two control points.
struct Cubic {
    let start: Point
    let first: Point
    let second: Point
    let end: Point

    /// The bounds of its four points, which the curve never leaves.
    var bounds: Rect {
        var bounds = Rect.empty
        bounds.include(start)
        bounds.include(first)
        bounds.include(second)
        bounds.include(end)
        return bounds
    }

    /// The same curve in two parts, by de Casteljau's construction.
    var halves: [Cubic] {
        let nearStart = (start + first) / 2
        let between = (first + second) / 2
        let nearEnd = (second + end) / 2
        let beforeMiddle = (nearStart + between) / 2
        let afterMiddle = (between + nearEnd) / 2
        let middle = (beforeMiddle + afterMiddle) / 2
        return [
            Cubic(start: start, first: nearStart, second: beforeMiddle, end: middle),
            Cubic(start: middle, first: afterMiddle, second: nearEnd, end: end),
        ]
    }

    /// Where the curve turns round along either axis. With its ends, these give its true bounds.
    var extremes: [Point] {
        // The derivative is 3 (a t² + b t + c).
        let a = end - start + 3 * (first - second)
        let b = 2 * (start - 2 * first + second)
        let c = first - start
        let times = a.indices.flatMap { Self.roots(a: a[$0], b: b[$0], c: c[$0]) }
        return times.filter { $0 > 0 && $0 < 1 }.map(point)
    }

    /// `time` runs from 0 to 1.
    func point(at time: Double) -> Point {
        let rest = 1 - time
        let early = start * rest + 3 * first * time
        let late = 3 * second * rest + end * time
        return early * (rest * rest) + late * (time * time)
    }

    /// How many lines, at even times, stay within `tolerance` of the curve, by Wang's formula.
    func lineCount(tolerance: Double) -> Double {
        let bend = max((start - 2 * first + second).length, (first - 2 * second + end).length)
        return (0.75 * bend / tolerance).squareRoot().rounded(.up)
    }

    /// This form stays exact as `a` nears 0. Where there are fewer than two roots, the others are not finite.
    private static func roots(a: Double, b: Double, c: Double) -> [Double] {
        let root = (b * b - 4 * a * c).squareRoot()
        let half = -(b + (b < 0 ? -root : root)) / 2
        return [half / a, c / half]
    }
}

extension Path {
    /// Copies a FreeType outline, in its units. Both glyphs and strokes come from FreeType in this form.
    package init(_ outline: inout FT_Outline) {
        self.init()

        // C callbacks can capture nothing, so the path reaches them as their last argument.
        var callbacks = FT_Outline_Funcs()
        callbacks.move_to = { end, path in
            extend(path) { $0.move(to: point(end)) }
        }
        callbacks.line_to = { end, path in
            extend(path) { $0.line(to: point(end)) }
        }
        callbacks.conic_to = { control, end, path in
            extend(path) { $0.curve(via: point(control), to: point(end)) }
        }
        callbacks.cubic_to = { first, second, end, path in
            extend(path) { $0.curve(via: point(first), point(second), to: point(end)) }
        }
        withUnsafeMutablePointer(to: &self) { path in
            _ = FT_Outline_Decompose(&outline, &callbacks, path)
        }
    }
}

private func point(_ vector: UnsafePointer<FT_Vector>?) -> Point {
    guard let vector = vector?.pointee else { return .zero }
    return Point(Double(vector.x), Double(vector.y))
}

/// Runs `body` on the path that a callback was given, and tells FreeType to go on.
private func extend(_ path: UnsafeMutableRawPointer?, _ body: (inout Path) -> Void) -> FT_Error {
    if let path {
        body(&path.assumingMemoryBound(to: Path.self).pointee)
    }
    return FT_Error(FT_Err_Ok)
}
