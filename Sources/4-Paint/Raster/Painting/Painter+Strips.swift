import Geometry
import Pixels
import Support

extension Painter {
    /// Calls `finish` for each strip, on up to `jobs` threads, with its index and a function that paints it.
    package func map<Value>(
        _ strips: [DrawList.Strip], of list: DrawList, jobs: Int,
        finish: (Int, _ paint: (PixelPointer) -> Void) throws -> Value
    ) throws -> [Value] {
        let batches = batches(for: strips, of: list)
        guard batches.count > 1 else {
            return try map(strips, of: list, items: batches[0], over: list.background, jobs: jobs, finish: finish)
        }
        let whole = try pixmap(strips, of: list, batches: batches, jobs: jobs)
        return try Threads.map(strips.count, jobs: jobs) { index in
            let rows = strips[index].rows
            return try finish(index) { $0.update(from: whole.row(rows.lowerBound), count: rows.count * list.width) }
        }
    }

    package func pixmap(of list: DrawList, jobs: Int) throws -> Pixmap {
        let strips = list.strips
        let result = try pixmap(strips, of: list, batches: batches(for: strips, of: list), jobs: jobs)
        result.isOpaque = list.isOpaque || Pixmap.areOpaque(result.pixels, count: result.count)
        return result
    }

    private func pixmap(_ strips: [DrawList.Strip], of list: DrawList, batches: [[Int]], jobs: Int) throws -> Pixmap {
        let whole = try Pixmap(width: list.width, height: list.height)
        for (number, batch) in batches.enumerated() {
            _ = try map(strips, of: list, items: batch, over: number == 0 ? list.background : nil, jobs: jobs) {
                index, paint in
                paint(whole.row(strips[index].rows.lowerBound))
            }
        }
        return whole
    }

    /// A strip is painted as soon as its own layers are ready, so no core waits for the last picture to be decoded.
    private func map<Value>(
        _ strips: [DrawList.Strip], of list: DrawList, items: [Int], over background: Pixel?, jobs: Int,
        finish: (Int, _ paint: (PixelPointer) -> Void) throws -> Value
    ) throws -> [Value] {
        var places = [Int?](repeating: nil, count: list.items.count)
        for (place, number) in items.enumerated() { places[number] = place }
        return try Threads.map(
            needs: strips.map { $0.items.compactMap { places[$0] } }, parts: items.count, jobs: jobs,
            make: { try layer(for: list.items[items[$0]], in: list.canvas) },
            use: { index, layers in
                try finish(index) { out in
                    let (rows, scratch) = (strips[index].rows, Layer.Scratch(width: list.width))
                    for y in rows {
                        Layer.paint(
                            layers, over: background, row: out + (y - rows.lowerBound) * list.width, y: y,
                            scratch: scratch)
                    }
                }
            })
    }

    /// The items that show in the strips, in runs whose layers can be held at once. There is at least one run.
    private func batches(for strips: [DrawList.Strip], of list: DrawList) -> [[Int]] {
        var isNeeded = [Bool](repeating: false, count: list.items.count)
        for strip in strips { for number in strip.items { isNeeded[number] = true } }
        var (batches, bytes, counted) = ([[Int]()], 0, Set<Digest>())
        for number in list.items.indices where isNeeded[number] {
            let size = Self.footprint(list.items[number], in: list.canvas, counted: &counted)
            if bytes > 0, bytes + size > layerBytes {
                batches.append([])
                bytes = 0
            }
            batches[batches.count - 1].append(number)
            bytes += size
        }
        return batches
    }

    /// Roughly the memory that an item's layer holds.
    private static func footprint(_ item: DrawItem, in canvas: PixelRect, counted: inout Set<Digest>) -> Int {
        let area = item.bounds.clipped(to: canvas)
        let spans = (area.rows.count + area.columns.count) * 64
        switch item.action {
        case .fill(_, .picture(let picture, let map)):
            let kept = (picture.size * pointwiseMin(map.scale, .one)).rounded(.up)
            let isNew = counted.insert(
                Digest {
                    $0.add(picture.digest)
                    $0.add(kept)
                }
            ).inserted
            return spans
                + (isNew || kept != picture.size || picture.width * picture.height * 4 > cacheBytes
                    ? Int(kept.x * kept.y * 4, within: 0...1 << 40) : 0)
        case .fill(let figure, _): return spans + figure.pieces.count * area.rows.count * 16
        case .clip: return spans
        case .group(let items, _): return items.reduce(0) { $0 + footprint($1, in: canvas, counted: &counted) }
        case .shadow: return spans + area.area * 4
        }
    }
}
