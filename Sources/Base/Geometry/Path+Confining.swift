import CardPressSupport

extension Path {
    /// The same inside `box`, with everything else pressed onto its edge, so that FreeType sees only small numbers.
    package func confined(to box: Rect) -> Path {
        if box.contains(bounds) { return self }

        var confiner = Confiner(box: box)
        for step in steps {
            confiner.add(step)
        }
        confiner.closeContour()
        return confiner.path
    }
}

/// Copies a path step by step, keeping every point within a box.
private struct Confiner {
    /// A curve this small that crosses the edge is taken as a line. The unit is the box's, which is pixels.
    private static let smallestCurve = 2.0
    /// So is one this large, where a `Double` is too coarse to place the crossing.
    private static let largestCurve = 1e15
    private static let mostHalvings = 60

    let box: Rect
    private(set) var path = Path()
    /// Where the contour began, before it was confined.
    private(set) var contourStart = Point.zero
    /// Where the last step ended, before it was confined.
    private(set) var pen = Point.zero

    mutating func add(_ step: Path.Step) {
        switch step {
        case .move(let point):
            closeContour()
            path.move(to: nearestInBox(to: point))
            contourStart = point
        case .line(let point):
            addLine(from: pen, to: point)
        case .curve(let first, let second, let end):
            addCurve(Cubic(start: pen, first: first, second: second, end: end), halvings: 0)
        }
        pen = step.end
    }

    /// The line that closes a contour may leave the box too, so it cannot be left implied.
    mutating func closeContour() {
        guard !path.steps.isEmpty else { return }
        addLine(from: pen, to: contourStart)
    }

    /// The line bends wherever it crosses one of the four lines that the box's sides lie on.
    private mutating func addLine(from start: Point, to end: Point) {
        let way = end - start
        let toLow = (box.low - start) / way
        let toHigh = (box.high - start) / way
        let crossings = [toLow.x, toLow.y, toHigh.x, toHigh.y].filter { $0 > 0 && $0 < 1 }
        for fraction in crossings.sorted() {
            path.line(to: nearestInBox(to: start + way * fraction))
        }
        path.line(to: nearestInBox(to: end))
    }

    /// A curve that crosses the edge is halved until each part is inside, outside or small.
    private mutating func addCurve(_ curve: Cubic, halvings: Int) {
        let bounds = curve.bounds
        if box.contains(bounds) {
            path.curve(via: curve.first, curve.second, to: curve.end)
            return
        }

        let size = bounds.size.max()
        let isWorthHalving = size > Self.smallestCurve && size < Self.largestCurve && halvings < Self.mostHalvings
        guard box.meets(bounds), isWorthHalving else {
            addLine(from: curve.start, to: curve.end)
            return
        }
        for half in curve.halves {
            addCurve(half, halvings: halvings + 1)
        }
    }

    private func nearestInBox(to point: Point) -> Point {
        Point(point.x.clamped(box.low.x, box.high.x), point.y.clamped(box.low.y, box.high.y))
    }
}
