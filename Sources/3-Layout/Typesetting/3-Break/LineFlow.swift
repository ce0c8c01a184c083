import CardPressGeometry

/// Sets lines one below the other, each in the room that the box's obstacles leave at its height. Its measures are in
/// multiples of the text's size, from the top left of the box.
struct LineFlow {
    /// A line, and where the text goes on after it.
    struct Step {
        var line: Line
        let next: LineBreaker.Place
        let bottom: Double
    }

    /// Boxes that only touch must not meet through rounding.
    private static let tolerance = 1e-6
    /// Moving lines changes how they break, and so how far they should move.
    private static let mostAlignments = 4

    let breaker: LineBreaker
    let size: Point
    private let spacer: LineSpacer?
    private let lineHeight: Double
    private let splitting: LineBreaker.Splitting
    private let obstacles: [Rect]

    init(
        _ breaker: LineBreaker, spacer: LineSpacer?, lineHeight: Double, in box: TextBox, fontSize: Double,
        splitting: LineBreaker.Splitting
    ) {
        self.breaker = breaker
        self.spacer = spacer
        self.lineHeight = lineHeight
        self.splitting = splitting
        size = box.size / fontSize
        obstacles = box.obstacles.map {
            Rect(low: $0.low / fontSize, high: $0.high / fontSize).grown(by: -Self.tolerance)
        }
    }

    /// All the lines, with about `share` of the spare height above them. `margins` are kept for ink that overhangs.
    /// Nil when a word is too wide for the box and may not be split.
    func lines(shareAbove share: Double, margins: Overhang) -> [Line]? {
        guard var best = lines(from: margins.above) else { return nil }
        let room = size.y - margins.below
        guard share > 0, room.isFinite else { return best }

        var tried = best
        for _ in 0..<Self.mostAlignments {
            let height = tried.height(lineHeight: lineHeight) - (tried.first?.drop ?? 0)
            guard height < room, let moved = lines(from: max(margins.above, (room - height) * share)) else { break }
            tried = moved
            if moved.height(lineHeight: lineHeight) <= room * LineBreaker.slack, moved.count <= best.count + 1 {
                best = moved
            }
        }
        return best
    }

    /// The line at a place, below `top`. It drops past any obstacle that leaves its first word no room.
    func step(at place: LineBreaker.Place, below top: Double, isFirst: Bool, mayEndInHyphen: Bool = true) -> Step? {
        var y = top
        var height = 0.0
        while true {
            let passed = obstacles.filter { $0.low.y < y + height && $0.high.y > y }
            let span = widestSpan(among: passed)
            var next = place
            let found = breaker.line(
                at: &next, width: span.upperBound - span.lowerBound, splitting: passed.isEmpty ? splitting : .never,
                mayEndInHyphen: mayEndInHyphen)
            guard let found else {
                guard let bottom = passed.map(\.high.y).min() else { return nil }
                y = bottom
                continue
            }

            // How high a line is shows only once it is broken, and it may then pass more than it did.
            var line = spacer?.spaced(found, isFirst: isFirst) ?? found
            let needed = line.scale * lineHeight + line.extraSpace
            if needed > height, !obstacles.isEmpty {
                height = needed
                continue
            }
            line.drop = y - top
            if !passed.isEmpty {
                line.leftInset = span.lowerBound
                line.rightInset = size.x - span.upperBound
            }
            return Step(line: line, next: next, bottom: y + needed)
        }
    }

    private func lines(from top: Double) -> [Line]? {
        var lines: [Line] = []
        var place = LineBreaker.Place()
        var bottom = top
        while !breaker.isAtEnd(place) {
            guard let step = step(at: place, below: bottom, isFirst: lines.isEmpty) else { return nil }
            lines.append(step.line)
            place = step.next
            bottom = step.bottom
        }
        if !lines.isEmpty { lines[0].drop += top }
        return lines
    }

    private func widestSpan(among passed: [Rect]) -> ClosedRange<Double> {
        var widest = 0.0...0.0
        var start = 0.0
        let edges = passed.map { (left: min($0.low.x, size.x), right: $0.high.x) }.sorted { $0.left < $1.left }
        for (left, right) in edges + [(left: size.x, right: size.x)] {
            if left - start > widest.upperBound - widest.lowerBound { widest = start...left }
            start = max(start, right)
        }
        return widest
    }
}
