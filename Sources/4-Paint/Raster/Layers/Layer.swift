import CardPressPixels

/// A draw item made ready to paint: figures rasterized, pictures decoded and shrunk, shadows blurred.
enum Layer {
    case fill(FillLayer)
    case clip(ClipLayer)
    case filter(FilterLayer)
    case group(GroupLayer)

    /// Paints `layers` over row `y` of the canvas. With a `background`, the row need not hold anything yet.
    /// A `backdrop` is a copy of the row as it was, for clips to bring back.
    static func paint(
        _ layers: [Layer],
        over background: Pixel?,
        row: PixelPointer,
        y: Int,
        backdrop: PixelPointer? = nil,
        buffers: RowBuffers
    ) {
        guard !layers.isEmpty else {
            if let background { row.fill(0..<buffers.width, with: background) }
            return
        }
        withUnsafeTemporaryAllocation(of: Range<Int>.self, capacity: layers.count) { hiddenRuns in
            // Going down from the top, each layer learns of the widest run that those above it hide.
            var hidden = 0..<0
            for index in layers.indices.reversed() {
                hiddenRuns[index] = hidden
                hidden = widestRun(of: hidden, layers[index].opaqueRun(y: y))
            }

            if let background {
                (0..<buffers.width).forEachRun(outside: hidden) { row.fill($0, with: background) }
            }
            for index in layers.indices {
                layers[index].paint(row, y: y, skipping: hiddenRuns[index], backdrop: backdrop, buffers: buffers)
            }
        }
    }

    /// Both runs together if they overlap, and otherwise the longer.
    private static func widestRun(of first: Range<Int>, _ second: Range<Int>) -> Range<Int> {
        if second.overlaps(first) {
            return min(first.lowerBound, second.lowerBound)..<max(first.upperBound, second.upperBound)
        }
        return second.count > first.count ? second : first
    }

    /// Columns of row `y` that this layer paints over completely.
    private func opaqueRun(y: Int) -> Range<Int> {
        guard case .fill(let fill) = self, fill.isOpaque else { return 0..<0 }
        return fill.coverage[y].solid
    }

    /// The `hidden` columns will be painted over, so a layer may leave anything there.
    private func paint(
        _ row: PixelPointer,
        y: Int,
        skipping hidden: Range<Int>,
        backdrop: PixelPointer?,
        buffers: RowBuffers
    ) {
        switch self {
        case .fill(let fill): fill.paint(row, y: y, skipping: hidden, buffers: buffers)
        case .clip(let clip): clip.erase(row, y: y, to: backdrop, buffers: buffers)
        case .filter(let filter): filter.apply(to: row, y: y, buffers: buffers)
        case .group(let group): group.paint(row, y: y, buffers: buffers)
        }
    }
}
