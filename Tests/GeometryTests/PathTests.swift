import CardPressGeometry
import CardPressSupport
import Testing

struct PathTests {
    static func circle(around centre: Point, radius: Double) -> Path {
        var path = Path()
        path.arc(around: centre, radii: [radius, radius], quarters: 0..<4)
        return path
    }

    @Test func aPolygonIsAMoveAndThenLines() {
        let path = Path(polygon: [[1, 1], [4, 0], [2, 5]])
        #expect(path.steps.map(\.points) == [[[1, 1]], [[4, 0]], [[2, 5]]])
        #expect(path.steps.map(\.isMove) == [true, false, false])
        #expect(path.bounds == Rect(low: [1, 0], high: [4, 5]))
    }

    @Test func aQuadraticCurveBecomesTheEqualCubic() {
        var path = Path()
        path.move(to: [0, 0])
        path.curve(via: [3, 6], to: [6, 0])
        #expect(path.steps.last?.points == [[2, 4], [4, 4], [6, 0]])
        #expect(path.bounds == Rect(high: [6, 4]))
    }

    @Test func anArcRunsClockwiseAndJoinsThePen() {
        var path = Path(polygon: [[0, 0]])
        path.arc(around: [10, 10], radii: [4, 2], quarters: 1..<2)
        #expect(path.steps.map(\.isMove) == [true, false, false, false])
        #expect(path.steps[1].points == [[10, 12]])
        #expect(path.steps.last?.points.last == [6, 10])
    }

    @Test func theLargestCircleIsRoundToATwentiethOfAPixel() {
        let radius = Double(Limit.canvasSide) / 2
        for point in Self.circle(around: .zero, radius: radius).flattened {
            #expect(abs((point * point).sum().squareRoot() - radius) < 0.05)
        }
    }

    @Test func mappingMovesEveryPoint() {
        let path = Self.circle(around: [1, 2], radius: 3)
        let map = Affine(degrees: 30, translation: [5, 6])
        #expect(path.mapped(by: map).steps.flatMap(\.points) == path.steps.flatMap(\.points).map { map($0) })
    }

    @Test func confiningLeavesAPathThatIsInsideAlone() {
        let path = Self.circle(around: [50, 50], radius: 10)
        #expect(Outline(path.confined(to: Rect(high: [100, 100]))).digest == Outline(path).digest)
    }

    static let confinedAreas: [(Path, Double)] = [
        // The diagonal is the line that closes the contour.
        (Path(polygon: [[-1e6, -1e6], [1e6, -1e6], [1e6, 1e6]]), 5000),
        (Path(polygon: Rect(centred: [1e9, 1e9]).corners), 10_000),
        (Path(polygon: Rect(low: [200, 0], high: [300, 50]).corners), 0),
        (circle(around: .zero, radius: 80), Double.pi * 80 * 80 / 4),
        (circle(around: [1e8 + 30, 50], radius: 1e8), 7000),
    ]

    @Test(arguments: confinedAreas)
    func confiningKeepsTheAreaInsideTheBox(path: Path, area: Double) {
        let box = Rect(high: [100, 100])
        let confined = path.confined(to: box)
        #expect(box.contains(confined.bounds))
        #expect(abs(confined.area - area) < 2)
    }

    @Test func anOutlinesDigestCoversItsStepsAndPoints() {
        var twoContours = Path(polygon: [[0, 0], [1, 0]])
        twoContours.move(to: [1, 1])
        let paths = [
            twoContours, Path(polygon: [[0, 0], [1, 0], [1, 1]]), Path(polygon: [[0, 0], [1, 0], [1, 2]]),
        ]
        #expect(Set(paths.map { Outline($0).digest }).count == paths.count)
    }

    @Test func anOutlineOfARectangleRemembersIt() {
        let rect = Rect(low: [1, 2], high: [3, 4])
        #expect(Outline(rect).rect == rect)
        #expect(Outline(rect).digest == Outline(Path(polygon: rect.corners)).digest)
    }
}

extension Path.Step {
    fileprivate var points: [Point] {
        switch self {
        case .move(let point), .line(let point): [point]
        case .curve(let first, let second, let end): [first, second, end]
        }
    }

    fileprivate var isMove: Bool {
        guard case .move = self else { return false }
        return true
    }
}

extension Path {
    /// Points along a path of one contour, close enough together to stand for it.
    fileprivate var flattened: [Point] {
        var points: [Point] = []
        for step in steps {
            guard case .curve(let first, let second, let end) = step, let start = points.last else {
                points += step.points
                continue
            }
            for part in 1...32 {
                var controls = [start, first, second, end]
                while controls.count > 1 {
                    controls = zip(controls, controls.dropFirst()).map { from, to in
                        from + (to - from) * (Double(part) / 32)
                    }
                }
                points += controls
            }
        }
        return points
    }

    /// By the shoelace formula.
    fileprivate var area: Double {
        let points = flattened
        var twice = 0.0
        for (index, point) in points.enumerated() {
            let next = points[(index + 1) % points.count]
            twice += point.x * next.y - next.x * point.y
        }
        return twice / 2
    }
}
