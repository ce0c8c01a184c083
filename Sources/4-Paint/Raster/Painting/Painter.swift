import CardPressGeometry
import CardPressPixels
import CardPressSupport

/// Paints draw lists, keeping decoded pictures, shrunk copies, glyphs, shadows and blurs for the cards that follow.
package final class Painter: Sendable {
    /// A larger picture is for `largePictures` to keep.
    static let cacheBytes = 64 << 20
    /// A picture that is larger still is never kept.
    static let largeCacheBytes = 512 << 20
    private static let largeCacheEntries = 4
    private static let cacheEntries = 2048

    let pixmaps = Cache<MappedPixmap>(
        bytes: Painter.cacheBytes, entries: Painter.cacheEntries, size: \.pixmap.byteCount)
    let largePictures = Cache<MappedPixmap>(
        bytes: Painter.largeCacheBytes, entries: Painter.largeCacheEntries, size: \.pixmap.byteCount)
    /// Shadows and blurs. Many are one card's own, and memory that those leave is quicker to take than fresh pages.
    private let effects = Cache<MappedPixmap>(bytes: Painter.cacheBytes, entries: 128, size: \.pixmap.byteCount)
    private let glyphs = GlyphCache()
    /// Of single outlines, since frames and panels lie at the same place on card after card.
    private let coverages = Cache<Coverage>(bytes: 2 << 20, entries: 256, size: \.byteCount)
    let pictureUses = PictureUses()
    /// The pictures that `verify` has found sound.
    let verified = Cache<Void>(entries: Painter.cacheEntries)
    /// The large gradients that have been painted, whose pixels are kept if they come again.
    private let paintedGradients = Sightings(slotCount: Painter.cacheEntries)
    /// The bytes of the pictures that all jobs are decoding and shrinking at this moment.
    let bytesBeingDecoded = Monitor(0)
    private let layerBytes: Int

    /// `layerBytes` bounds what is held ready for one card at a time.
    package init(layerBytes: Int = 256 << 20) {
        self.layerBytes = layerBytes
    }

    private func layer(for leaf: DrawTree.Leaf, in canvas: PixelRect) throws -> Layer {
        let area = leaf.area
        func coverage(of figure: Figure) throws -> Coverage {
            func make() throws -> Coverage { try Coverage(figure, within: area, glyphs: glyphs) }
            return try figure.pieces.count == 1
                ? coverages.value(for: Self.key(of: leaf, in: canvas), make: make) : make()
        }

        switch leaf.action {
        case .fill(let figure, let brush):
            let shader = try keptGradient(of: leaf, in: canvas) ?? shader(for: brush)
            return .fill(
                FillLayer(
                    coverage: try coverage(of: figure), shader: shader, isOpaque: brush.isOpaque,
                    isReplacing: brush.isReplacing))

        case .clip(let figure):
            return .clip(ClipLayer(coverage: try coverage(of: figure), area: area))

        case .filter(let filter):
            return .filter(FilterLayer(step: try step(for: filter), area: area))

        case .shadow(let items, let deviation, let color):
            return try cachedLayer(for: leaf, in: canvas) {
                try shadow(of: items, deviation: deviation, color: color, over: area)
            }

        case .blur(let items, let deviation):
            return try cachedLayer(for: leaf, in: canvas) { try blur(of: items, deviation: deviation, over: area) }
        }
    }

    /// Only the part on the canvas is made, so the canvas is part of the key.
    private static func key(of leaf: DrawTree.Leaf, in canvas: PixelRect) -> Digest {
        Digest(combining: leaf.digest, canvas.rect.high)
    }

    /// Shows the pixels that `make` gives for the leaf's area, and keeps them for other cards.
    private func cachedLayer(
        for leaf: DrawTree.Leaf,
        in canvas: PixelRect,
        make: () throws -> MappedPixmap
    ) throws -> Layer {
        let pixels = try effects.value(for: Self.key(of: leaf, in: canvas), make: make)
        let coverage = try Coverage(Figure(Outline(leaf.area.rect)), within: leaf.area, glyphs: glyphs)
        return .fill(FillLayer(coverage: coverage, shader: .pixels(try PixmapShader(pixels)), isOpaque: false))
    }

    private func step(for filter: ColorFilter) throws -> FilterLayer.Step {
        switch filter {
        case .duotone(let dark, let light): .duotone(dark: dark, light: light)
        case .tint(let brush): .tint(try shader(for: brush))
        case .adjustment(let adjustment): .adjustment(adjustment)
        }
    }

    private func shader(for brush: Brush) throws -> Shader {
        switch brush {
        case .color(let color): .color(color)
        case .gradient(let gradient, let map): .gradient(GradientShader(gradient, placedBy: map))
        case .picture(let picture, let map): try shader(for: picture, placedBy: map)
        case .replacing(let brush): try shader(for: brush)
        }
    }
}

extension Painter {
    /// A smaller gradient is too little work to be worth keeping, and a larger one too much memory.
    private static let keptGradientPixels = 100_000...4_000_000

    /// The pixels of a large gradient that is painted for the second time, as a backdrop under changing text is.
    /// Copying them is quicker than shading them again. Nil for any other leaf.
    private func keptGradient(of leaf: DrawTree.Leaf, in canvas: PixelRect) throws -> Shader? {
        let area = leaf.area
        guard case .fill(_, .gradient(let gradient, let map)) = leaf.action,
            Self.keptGradientPixels.contains(area.area)
        else { return nil }

        let key = Self.key(of: leaf, in: canvas)
        guard paintedGradients.isRepeat(key) else { return nil }
        let pixels = try pixmaps.value(for: key) {
            let shader = Shader.gradient(GradientShader(gradient, placedBy: map))
            let pixmap = try Pixmap(width: area.columns.count, height: area.rows.count)
            for (row, y) in area.rows.enumerated() {
                shader.shade(pixmap.row(row), columns: area.columns, y: y)
            }
            return MappedPixmap(pixmap: pixmap, map: Affine(translation: -area.rect.low))
        }
        return .pixels(try PixmapShader(pixels))
    }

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
            pictureUses.count(picture)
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
