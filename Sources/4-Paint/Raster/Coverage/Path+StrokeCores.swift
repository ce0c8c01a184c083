import CardPressGeometry

extension Path {
    /// The areas that lie within `radius` of every segment of some contour.
    ///
    /// A stroker gives the band between two offset curves. Where a stroke reaches right across a contour, as it does on a
    /// dot, the inner curve turns inside out and leaves a hole. Each such hole lies within one of these areas, and they
    /// lie deep inside the stroke, so filling them closes it and moves no edge.
    package func strokeCores(radius: Double) -> [Path] {
        var cores: [Path] = []
        var contour = Contour()
        var start = Point.zero
        var pen = Point.zero
        // A last move closes the last contour.
        for step in steps + [.move(.zero)] {
            switch step {
            case .move(let next):
                if pen != start { contour.segments.append((pen, start)) }
                if let core = contour.core(radius: radius) { cores.append(core) }
                contour.segments.removeAll(keepingCapacity: true)
                start = next
            case .line(let end):
                if end != pen { contour.segments.append((pen, end)) }
            case .curve(_, _, let end):
                contour.segments.append((pen, pen))
                contour.segments.append((end, end))
            }
            pen = step.end
        }
        return cores
    }
}

/// The parts of a contour that a point must be near to be in its core: each line, and both ends of each curve.
private struct Contour {
    /// A core is a polygon with sides in this many directions, which is within 0.12% of the radius of the true one.
    private static let sideCount = 64
    private static let normals: [Point] = (0..<sideCount).map { side in
        Affine.direction(degrees: 360 * Double(side) / Double(sideCount))
    }
    /// In pixels. A core overlaps the edge of its hole by this much, so that no seam shows.
    private static let overlap = 0.5

    /// Each is a line, or a point if its ends are equal.
    var segments: [(start: Point, end: Point)] = []

    func core(radius: Double) -> Path? {
        guard !segments.isEmpty, !corners(within: radius).isEmpty else { return nil }
        return Path(polygon: corners(within: radius + Self.overlap))
    }

    /// Of the polygon that lies within `radius` of every segment. There are none if no point does.
    private func corners(within radius: Double) -> [Point] {
        var box = Rect(low: Point(repeating: -.infinity), high: Point(repeating: .infinity))
        for segment in segments {
            box.low = pointwiseMax(box.low, pointwiseMin(segment.start, segment.end) - radius)
            box.high = pointwiseMin(box.high, pointwiseMax(segment.start, segment.end) + radius)
            // For nearly every contour this ends the search at once.
            if box.isEmpty { return [] }
        }

        // The sides along a slanted line have directions of their own.
        let lineNormals = segments.filter { $0.start != $0.end }.prefix(Self.sideCount).flatMap { line in
            let way = line.end - line.start
            let normal = way.perpendicular / way.length
            return [normal, -normal]
        }
        return (Self.normals + lineNormals).reduce(box.corners) { corners, normal in
            corners.isEmpty ? [] : corners.cut(beyond: leastReach(along: normal) + radius, along: normal)
        }
    }

    /// How far in that direction the segment reaches that reaches least far.
    private func leastReach(along normal: Point) -> Double {
        segments.reduce(.infinity) { least, segment in
            min(least, max(segment.start.dot(normal), segment.end.dot(normal)))
        }
    }
}

extension [Point] {
    /// The corners of this convex polygon without the part that lies beyond `limit` in the direction of `normal`.
    fileprivate func cut(beyond limit: Double, along normal: Point) -> [Point] {
        var kept: [Point] = []
        for (index, corner) in enumerated() {
            let next = self[(index + 1) % count]
            let excess = corner.dot(normal) - limit
            let nextExcess = next.dot(normal) - limit
            if excess <= 0 { kept.append(corner) }
            if (excess <= 0) != (nextExcess <= 0) {
                kept.append(corner + (next - corner) * (excess / (excess - nextExcess)))
            }
        }
        return kept
    }
}
