import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressRendering
import CardPressSupport

/// Guesses which elements of a card made its pixels change.
///
/// Changed pixels usually lie in several elements' boxes: a word, its panel, the backdrop. Each cluster of them is put
/// down to the smallest element that holds it, since a larger one would have changed more.
struct Attribution {
    /// An element holds a cluster if this percentage of the samples lies in it.
    private static let leastHeldPercent = 98
    /// The title for a pixel that lies in no element.
    private static let background = "the background"

    private let areas: AreaGrid
    /// How many changed pixels are put down to each title.
    private var pixelCounts: [String: Int] = [:]

    init(for clusters: [Cluster], in face: LaidOutFace) {
        let drawing = face.drawing
        // From the top of the card down, so that of two equal ones the upper is taken.
        let all = drawing.elements.reversed().flatMap {
            ElementArea.all(for: $0, title: face.source(of: $0).title, scale: drawing.canvas.scale)
        }
        areas = AreaGrid(all, over: drawing.canvas.pixels.rect.size)
        for cluster in clusters {
            add(cluster)
        }
    }

    /// The titles of the elements, the most changed first and then by name.
    var titles: [String] {
        pixelCounts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    }

    private mutating func add(_ cluster: Cluster) {
        if let holder = holder(of: cluster) {
            pixelCounts[holder.title, default: 0] += cluster.pixelCount
            return
        }

        // No one element holds it, so each sample is put down to one apart, and stands for its share of the pixels.
        let share = max(1, cluster.pixelCount / cluster.samples.count)
        for sample in cluster.samples {
            let holder = areas.smallest(near: [sample]) { $0.contains(sample) }
            pixelCounts[holder?.title ?? Self.background, default: 0] += share
        }
    }

    private func holder(of cluster: Cluster) -> ElementArea? {
        let samples = cluster.samples
        let mostMisses = samples.count * (100 - Self.leastHeldPercent) / 100
        // Whatever misses no more than that has one of these samples.
        return areas.smallest(near: samples.prefix(mostMisses + 1)) { reach in
            samples.lazy.filter { !reach.contains($0) }.dropFirst(mostMisses).isEmpty
        }
    }
}

/// A part of the picture whose changes an element could be the cause of.
struct ElementArea {
    /// In pixels around what an element painted, since it may have moved a little.
    private static let paintMargin = 2.0
    /// In pixels around a text's box.
    private static let textBoxMargin = 3.0
    /// In font sizes. Text that was changed may have reached further in the golden.
    private static let textMargin = 0.5

    let title: String
    let reach: Rect
    /// What they are ranked by, in square pixels.
    let size: Double

    /// What the element painted and, for text, its whole box too, which other words may have filled.
    /// `scale` is in pixels for each unit of the card.
    static func all(for element: DrawnElement, title: String, scale: Double) -> [ElementArea] {
        guard !element.bounds.isEmpty else { return [] }
        let painted = element.bounds.rect
        guard let text = element.placed.text else {
            return [ElementArea(title: title, reach: painted.grown(by: paintMargin), size: area(of: painted))]
        }

        let margin = paintMargin + text.fontSize * scale * textMargin
        let box = element.placed.box.mapped(by: element.transform).grown(by: textBoxMargin)
        return [
            ElementArea(title: title, reach: painted.grown(by: margin), size: area(of: painted)),
            ElementArea(title: title, reach: box, size: area(of: box)),
        ]
    }

    private static func area(of rect: Rect) -> Double {
        rect.size.x * rect.size.y
    }
}

/// The areas of a card's elements, filed by the parts of the picture that they reach, so that a change is held against few of them.
struct AreaGrid {
    private static let cellsOnSide = 16

    /// The smallest first.
    private let areas: [ElementArea]
    private let cellSize: Point
    /// Row by row. Each holds rising places in `areas`.
    private var cells = [[Int32]](repeating: [], count: cellsOnSide * cellsOnSide)

    /// Of two of the same size, the earlier counts as the smaller. `size` is the picture's.
    init(_ all: [ElementArea], over size: Point) {
        areas = all.sorted { $0.size < $1.size }
        cellSize = size / Double(Self.cellsOnSide)
        for (place, area) in areas.enumerated() {
            let first = cell(at: area.reach.low)
            let last = cell(at: area.reach.high)
            for row in stride(from: first.y, through: last.y, by: 1) {
                for column in stride(from: first.x, through: last.x, by: 1) {
                    cells[row * Self.cellsOnSide + column].append(Int32(place))
                }
            }
        }
    }

    /// The smallest whose reach passes the test, which only one that reaches some of `points` may do.
    func smallest(near points: some Sequence<Point>, where passes: (Rect) -> Bool) -> ElementArea? {
        let found = Set(points.map(cell)).compactMap { cell in
            cells[cell.y * Self.cellsOnSide + cell.x].first { passes(areas[Int($0)].reach) }
        }
        return found.min().map { areas[Int($0)] }
    }

    /// The column and the row. A point outside the picture has the nearest.
    private func cell(at point: Point) -> SIMD2<Int> {
        let place = (point / cellSize).rounded(.down)
        let range = 0...Self.cellsOnSide - 1
        return SIMD2(Int(place.x, within: range), Int(place.y, within: range))
    }
}

/// Changed pixels that lie together, and so probably have one cause.
struct Cluster {
    /// The centres of some of its pixels, from all over it. There is at least one.
    let samples: [Point]
    let pixelCount: Int
}

extension DifferenceMask {
    /// The picture is cut into tiles, and the changed pixels of tiles that touch make one cluster.
    func clusters() -> [Cluster] {
        var tiles = changedTiles()
        var clusters: [Cluster] = []
        // A dictionary's order differs from run to run, and the samples must not.
        for place in tiles.keys.sorted(by: { ($0.y, $0.x) < ($1.y, $1.x) }) where tiles[place] != nil {
            clusters.append(Cluster(takingFrom: &tiles, startingAt: place))
        }
        return clusters
    }

    private func changedTiles() -> [Tile.Place: Tile] {
        let firstLeft = bounds.columns.lowerBound / Tile.side * Tile.side
        var tiles: [Tile.Place: Tile] = [:]
        for y in bounds.rows {
            let row = row(y)
            for left in stride(from: firstLeft, to: bounds.columns.upperBound, by: Tile.side) {
                let span = row[(row.startIndex + left)...].prefix(Tile.side)
                guard let first = span.firstIndex(of: true), let last = span.lastIndex(of: true) else { continue }

                let place = Tile.Place(left, y) / Tile.side
                let part = Tile(
                    first: Self.centre(x: first - row.startIndex, y: y),
                    last: Self.centre(x: last - row.startIndex, y: y),
                    pixelCount: span.count { $0 })
                tiles[place] = tiles[place]?.followed(by: part) ?? part
            }
        }
        return tiles
    }

    private static func centre(x: Int, y: Int) -> Point {
        Point(Double(x), Double(y)) + 0.5
    }
}

extension Cluster {
    /// Each sample is tried against each element, so a cluster with many more points than this has them thinned.
    private static let enoughSamples = 600

    /// Removes the tile at `start`, and all that it is joined to.
    fileprivate init(takingFrom tiles: inout [Tile.Place: Tile], startingAt start: Tile.Place) {
        var points: [Point] = []
        var pixelCount = 0
        var unvisited = [start]
        while let place = unvisited.popLast() {
            guard let tile = tiles.removeValue(forKey: place) else { continue }
            points += [tile.first, tile.last]
            pixelCount += tile.pixelCount
            unvisited += Tile.neighbourhood.map { place &+ $0 }
        }

        // The step is odd, or it would meet only the first point of each tile.
        let step = (points.count / Self.enoughSamples) | 1
        self.init(samples: stride(from: 0, to: points.count, by: step).map { points[$0] }, pixelCount: pixelCount)
    }
}

/// The changed pixels in one square of the picture.
private struct Tile {
    /// Its column and row, counted in tiles.
    typealias Place = SIMD2<Int>

    /// The steps to a place itself and to the eight around it.
    static let neighbourhood: [Place] = (0..<9).map { Place($0 % 3, $0 / 3) &- 1 }
    /// In pixels.
    static let side = 12

    /// The centre of the first changed pixel in reading order.
    let first: Point
    /// The centre of the last one.
    let last: Point
    let pixelCount: Int

    /// With the changes of a lower row added.
    func followed(by lower: Tile) -> Tile {
        Tile(first: first, last: lower.last, pixelCount: pixelCount + lower.pixelCount)
    }
}
