import Geometry
import Rendering

extension Comparison {
    /// Changed pixels usually lie in several elements' boxes: a word, its panel, the backdrop. Each cluster
    /// of them is put down to the smallest element that holds it, since a larger one would have changed more.
    func culprits(in layout: LaidOutFace) -> [String] {
        let areas = layout.drawing.elements.filter { !$0.bounds.isEmpty }.reversed().flatMap { placement in
            // Text that was changed may have reached further than it does now.
            let reach = (placement.placed.text?.fontSize ?? 0) * layout.drawing.canvas.scale / 2
            let rects =
                [placement.bounds.rect.grown(by: 2 + reach)]
                + (placement.placed.text == nil
                    ? [] : [placement.placed.box.mapped(by: placement.transform).grown(by: 3)])
            return zip(rects, [placement.bounds.rect, rects[rects.count - 1]]).map {
                (title: placement.placed.source.title, rect: $0, size: $1.size.x * $1.size.y)
            }
        }
        var blame: [String: Int] = [:]
        for (points, count) in clusters() {
            let held = areas.map { area in points.count(where: area.rect.contains) }
            if let best = areas.indices.filter({ held[$0] * 100 >= points.count * 98 }).min(by: {
                areas[$0].size < areas[$1].size
            }) {
                blame[areas[best].title, default: 0] += count
                continue
            }
            for point in points {
                blame[
                    areas.filter { $0.rect.contains(point) }.min { $0.size < $1.size }?.title ?? "the background",
                    default: 0] += max(1, count / points.count)
            }
        }
        return blame.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
    }

    /// Changed pixels in touching tiles: a sample of each cluster's, and how many it has.
    private func clusters() -> [(points: [Point], count: Int)] {
        let side = 12
        var tiles: [SIMD2<Int>: (first: Point, last: Point, count: Int)] = [:]
        for y in bounds.rows {
            for start in stride(from: bounds.columns.lowerBound / side * side, to: bounds.columns.upperBound, by: side)
            {
                let run = differs[(y * width + start)..<(y * width + min(width, start + side))]
                guard let first = run.firstIndex(of: true), let last = run.lastIndex(of: true) else { continue }
                let (key, at) = (
                    SIMD2(start / side, y / side), { (index: Int) in Point(Double(index - y * width), Double(y)) + 0.5 }
                )
                tiles[key] = (tiles[key]?.first ?? at(first), at(last), (tiles[key]?.count ?? 0) + run.count { $0 })
            }
        }
        return tiles.keys.sorted { ($0.y, $0.x) < ($1.y, $1.x) }.compactMap { seed in
            var (open, points, count) = ([seed], [Point](), 0)
            while let key = open.popLast() {
                guard let tile = tiles.removeValue(forKey: key) else { continue }
                points += [tile.first, tile.last]
                count += tile.count
                open += (0..<9).map { key &+ SIMD2($0 % 3 - 1, $0 / 3 - 1) }
            }
            return count == 0
                ? nil : (stride(from: 0, to: points.count, by: (points.count / 600) | 1).map { points[$0] }, count)
        }
    }
}
