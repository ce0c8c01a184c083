import CardPressGeometry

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
        for place in tiles.keys.sorted() where tiles[place] != nil {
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

                let place = Tile.Place(column: left / Tile.side, row: y / Tile.side)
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
            unvisited += place.neighbourhood
        }

        // The step is odd, or it would meet only the first point of each tile.
        let step = (points.count / Self.enoughSamples) | 1
        self.init(samples: stride(from: 0, to: points.count, by: step).map { points[$0] }, pixelCount: pixelCount)
    }
}

/// The changed pixels in one square of the picture.
private struct Tile {
    /// Counted in tiles, and ordered as text is read.
    struct Place: Hashable, Comparable {
        let column: Int
        let row: Int

        /// This place and the eight around it.
        var neighbourhood: [Place] {
            (0..<9).map { Place(column: column - 1 + $0 % 3, row: row - 1 + $0 / 3) }
        }

        static func < (left: Place, right: Place) -> Bool {
            left.row == right.row ? left.column < right.column : left.row < right.row
        }
    }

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
