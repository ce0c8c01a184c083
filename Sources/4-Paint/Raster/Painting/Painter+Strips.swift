import CardPressPixels
import CardPressSupport

extension Painter {
    /// Fills `out` with one row of a strip, counted from its top.
    package typealias PaintRow = (_ row: Int, _ out: PixelPointer) -> Void

    /// Calls `finish` for each strip, on up to `jobs` threads, with its index and a function that paints it.
    /// The strips are any of `list.strips`, and only what shows in them is rasterized or decoded.
    package func map<Value>(
        _ strips: [DrawList.Strip],
        of list: DrawList,
        jobs: Int,
        finish: (Int, _ paint: PaintRow) throws -> Value
    ) throws -> [Value] {
        let batches = batches(for: strips, of: list)
        if batches.count == 1 {
            return try map(strips, of: list, leaves: batches[0], over: list.background, jobs: jobs, finish: finish)
        }

        // No strip is done until the last batch is, so all are painted first and then handed out.
        let whole = try pixmap(strips, of: list, batches: batches, jobs: jobs)
        return try Threads.map(strips.count, jobs: jobs) { index in
            try Cancellation.check()
            let rows = strips[index].rows
            return try finish(index) { row, out in
                out.update(from: whole.row(rows.lowerBound + row), count: list.width)
            }
        }
    }

    /// The whole canvas.
    package func pixmap(of list: DrawList, jobs: Int) throws -> Pixmap {
        let strips = list.strips
        let result = try pixmap(strips, of: list, batches: batches(for: strips, of: list), jobs: jobs)
        result.isOpaque = list.isOpaque || Pixmap.areOpaque(result.pixels, count: result.count)
        return result
    }

    private func batches(for strips: [DrawList.Strip], of list: DrawList) -> [[Int]] {
        var planner = LayerBatchPlanner(tree: list.tree, budget: layerBytes)
        let batches = planner.plan(for: strips)
        for number in batches.joined() {
            guard case .fill(_, .picture(let picture, _)) = list.tree.leaves[number].action else { continue }
            showings.count(picture)
        }
        return batches
    }

    /// Paints one batch after another over the same pixels. Rows outside the strips are left undefined.
    private func pixmap(_ strips: [DrawList.Strip], of list: DrawList, batches: [[Int]], jobs: Int) throws -> Pixmap {
        let whole = try Pixmap(width: list.width, height: list.height)
        for (number, leaves) in batches.enumerated() {
            let background = number == 0 ? list.background : nil
            _ = try map(strips, of: list, leaves: leaves, over: background, jobs: jobs) { index, paint in
                for (row, y) in strips[index].rows.enumerated() {
                    paint(row, whole.row(y))
                }
            }
        }
        return whole
    }

    /// Makes each of `leaves` into a layer once. A strip is painted as soon as its own layers are ready, so no core
    /// waits for the last picture to be decoded.
    private func map<Value>(
        _ strips: [DrawList.Strip],
        of list: DrawList,
        leaves: [Int],
        over background: Pixel?,
        jobs: Int,
        finish: (Int, _ paint: PaintRow) throws -> Value
    ) throws -> [Value] {
        let batch = LayerBatch(leaves, of: list.tree)
        return try Threads.map(
            needs: strips.map(batch.needs),
            parts: leaves.count,
            jobs: jobs,
            make: { index in
                try Cancellation.check()
                return try layer(for: list.tree.leaves[leaves[index]], in: list.canvas)
            },
            use: { index, layers in
                try Cancellation.check()
                let nested = batch.nest(layers, for: strips[index])
                let top = strips[index].rows.lowerBound
                let buffers = RowBuffers(width: list.width)
                return try finish(index) { row, out in
                    Layer.paint(nested, over: background, row: out, y: top + row, buffers: buffers)
                }
            })
    }
}
