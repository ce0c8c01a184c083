import CardPressGeometry
import CardPressSupport

/// A card's suspects, filed by the parts of the picture that they reach, so that a change is held against few of them.
struct SuspectGrid {
    private static let cellsOnSide = 16

    /// The smallest first.
    private let suspects: [Suspect]
    private let cellSize: Point
    /// Row by row. Each holds rising places in `suspects`.
    private var cells = [[Int32]](repeating: [], count: cellsOnSide * cellsOnSide)

    /// Of two with the same area, the earlier counts as the smaller. `size` is the picture's.
    init(_ all: [Suspect], over size: Point) {
        suspects = all.sorted { $0.area < $1.area }
        cellSize = size / Double(Self.cellsOnSide)
        for (place, suspect) in suspects.enumerated() {
            let first = cell(at: suspect.reach.low)
            let last = cell(at: suspect.reach.high)
            for row in stride(from: first.y, through: last.y, by: 1) {
                for column in stride(from: first.x, through: last.x, by: 1) {
                    cells[row * Self.cellsOnSide + column].append(Int32(place))
                }
            }
        }
    }

    /// The smallest whose reach passes the test, which only one that reaches some of `points` may do.
    func smallest(near points: some Sequence<Point>, where passes: (Rect) -> Bool) -> Suspect? {
        let found = Set(points.map(cell)).compactMap { cell in
            cells[cell.y * Self.cellsOnSide + cell.x].first { passes(suspects[Int($0)].reach) }
        }
        return found.min().map { suspects[Int($0)] }
    }

    /// The column and the row. A point outside the picture has the nearest.
    private func cell(at point: Point) -> SIMD2<Int> {
        let place = (point / cellSize).rounded(.down)
        let range = 0...Self.cellsOnSide - 1
        return SIMD2(Int(place.x, within: range), Int(place.y, within: range))
    }
}
