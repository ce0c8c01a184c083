import CardPressSupport

/// Points joined by lines. No two neighbours are equal.
package struct Polyline: Sendable, Equatable {
    package private(set) var points: [Point] = []

    package init(_ points: [Point]) {
        for point in points {
            append(point)
        }
    }

    package var length: Double {
        zip(points, points.dropFirst()).reduce(0) { $0 + ($1.1 - $1.0).length }
    }

    /// The parts that `pattern` draws. It has lengths on and off, of which some are above 0, and is repeated.
    package func dashes(_ pattern: [Double]) -> [Polyline] {
        guard let first = points.first else { return [] }
        var dashes: [Polyline] = []
        var dash = Polyline([first])
        // Even phases are drawn.
        var phase = 0
        var phaseEnd = pattern[0]
        var travelled = 0.0

        for (start, end) in zip(points, points.dropFirst()) {
            let length = (end - start).length
            while phaseEnd <= travelled + length {
                let point = start + (end - start) * ((phaseEnd - travelled) / length)
                dash.append(point)
                if phase.isMultiple(of: 2) { dashes.append(dash) }
                dash = Polyline([point])
                phase += 1
                phaseEnd += pattern[phase % pattern.count]
            }
            dash.append(end)
            travelled += length
        }
        if phase.isMultiple(of: 2) { dashes.append(dash) }
        return dashes.filter { $0.points.count > 1 }
    }

    /// Nearer than this, two points have no direction that can be trusted.
    private static let leastDistance = 1e-6

    fileprivate mutating func append(_ point: Point) {
        if let last = points.last, !((point - last).length > Self.leastDistance) { return }
        points.append(point)
    }
}

extension Path {
    /// In pixels: how far lines may stray from the curve that they stand for, and not be seen to.
    package static let pixelTolerance: Double = 0.03

    private static let linesPerCurve = 1...64

    /// One for each contour, within `tolerance` of it. With `isClosed`, each returns to its start.
    package func polylines(tolerance: Double, isClosed: Bool) -> [Polyline] {
        var lines: [Polyline] = []
        var pen = Point.zero
        for step in steps {
            if case .move = step { lines.append(Polyline([])) }
            guard let last = lines.indices.last else { continue }
            if case .curve(let first, let second, let end) = step {
                let curve = Cubic(start: pen, first: first, second: second, end: end)
                let count = Int(curve.lineCount(tolerance: tolerance), within: Self.linesPerCurve)
                for index in 1..<count {
                    lines[last].append(curve.point(at: Double(index) / Double(count)))
                }
            }
            pen = step.end
            lines[last].append(pen)
        }
        return isClosed ? lines.map { Polyline($0.points + $0.points.prefix(1)) } : lines
    }
}

/// Gives the area that a pen covers along polylines, with round joins.
///
/// FreeType's stroker takes directions from points that are rounded to 1/64 px, which sets the ends of dashes askew.
package struct PolylineStroker {
    package enum Cap: Sendable {
        case butt
        case round
    }

    // Together these keep each path far below the 32,767 points that FreeType can fill.
    private static let mostPointsInRun = 256
    private static let stepsInFullPath = 8192
    private static let mostHalvings = 5

    private let radius: Double
    private let cap: Cap
    private let tolerance: Double

    /// `tolerance` is how far a round join may fall short of its circle.
    package init(radius: Double, cap: Cap, tolerance: Double) {
        self.radius = radius
        self.cap = cap
        self.tolerance = tolerance
    }

    /// The area is the union of these, each filled by the non-zero rule.
    package func paths(along lines: [Polyline]) -> [Path] {
        var paths: [Path] = []
        for line in lines where line.points.count > 1 {
            let points = line.points
            // Runs share a segment, so that no join is lost.
            for start in stride(from: 0, to: max(1, points.count - 2), by: Self.mostPointsInRun - 2) {
                let run = Array(points[start..<min(points.count, start + Self.mostPointsInRun)])
                if paths.last?.steps.count ?? .max >= Self.stepsInFullPath { paths.append(Path()) }
                paths[paths.count - 1].add(polygon: side(of: run) + side(of: run.reversed()))
            }
        }
        return paths
    }

    /// The left edge of the stroke, and the cap at its end.
    private func side(of points: [Point]) -> [Point] {
        var edge: [Point] = []
        var previous: Point?
        for (start, end) in zip(points, points.dropFirst()) {
            let normal = (start - end).perpendicular / (end - start).length
            if let previous { edge += join(at: start, from: previous, to: normal) }
            edge += [start + normal * radius, end + normal * radius]
            previous = normal
        }
        if cap == .round, let previous, let end = points.last { edge += join(at: end, from: previous, to: -previous) }
        return edge
    }

    /// The points between two neighbouring segments' edges. On the inside of a turn, the edge goes through the corner.
    private func join(at corner: Point, from first: Point, to second: Point) -> [Point] {
        guard first.cross(second) >= 0 else { return [corner] }
        return directions(from: first, to: second, halvings: Self.mostHalvings).map { corner + $0 * radius }
    }

    /// Unit vectors that lie clockwise between two others, which are at most half a turn apart.
    private func directions(from first: Point, to second: Point, halvings: Int) -> [Point] {
        let shortfall = radius * (1 - (first + second).length / 2)
        guard halvings > 0, shortfall > tolerance else { return [] }
        let outwards = (first - second).perpendicular
        let middle = outwards / outwards.length
        return directions(from: first, to: middle, halvings: halvings - 1) + [middle]
            + directions(from: middle, to: second, halvings: halvings - 1)
    }
}
