import CardPressSupport

/// Points joined by lines. No two neighbours are equal.
package struct Polyline: Sendable, Equatable {
    package private(set) var points: [Point]

    package init(_ points: [Point]) {
        self.points = []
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
