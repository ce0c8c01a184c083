internal import CardPressCKernels
import CardPressGeometry
import CardPressPixels

/// A draw item made ready to paint: figures rasterized, pictures decoded and shrunk, shadows blurred.
enum Layer {
    case fill(FillLayer)
    // A layer is copied for every row, so each is a single reference.
    indirect case clip(ClipLayer)
    indirect case filter(FilterLayer)
    indirect case group(GroupLayer)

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

/// A shader's pixels, laid down through a figure's coverage.
final class FillLayer {
    let coverage: Coverage
    let shader: Shader
    /// Whether every pixel that the shader gives is opaque.
    let isOpaque: Bool
    /// Whether those pixels take the place of the row's, and are not laid over them.
    let isReplacing: Bool

    init(coverage: Coverage, shader: Shader, isOpaque: Bool, isReplacing: Bool = false) {
        self.coverage = coverage
        self.shader = shader
        self.isOpaque = isOpaque
        self.isReplacing = isReplacing
    }

    func paint(_ row: PixelPointer, y: Int, skipping hidden: Range<Int>, buffers: RowBuffers) {
        let covered = coverage[y]
        guard !covered.extent.isEmpty else { return }
        let mask = coverage.covers(of: covered, y: y, buffer: buffers.mask)

        covered.extent.forEachRun(outside: covered.solid) { edge in
            edge.forEachRun(outside: hidden) { run in
                if isReplacing {
                    mix(run, of: row, y: y, mask: mask, buffers: buffers)
                } else {
                    blend(run, of: row, y: y, mask: mask + run.lowerBound, buffers: buffers)
                }
            }
        }
        covered.solid.forEachRun(outside: hidden) { run in
            if isOpaque || isReplacing {
                shader.shade(row + run.lowerBound, columns: run, y: y)
            } else {
                blend(run, of: row, y: y, mask: nil, buffers: buffers)
            }
        }
    }

    /// Each pixel is shared between the shader and the row as the mask says, so an edge is no thinner than either.
    private func mix(_ run: Range<Int>, of row: PixelPointer, y: Int, mask: UnsafePointer<UInt8>, buffers: RowBuffers) {
        let source = buffers.shaded
        shader.shade(source, columns: run, y: y)
        for x in run {
            let cover = UInt32(mask[x])
            row[x] = source[x &- run.lowerBound].mixed(with: row[x], keeping: cover)
        }
    }

    /// `mask` starts at the run's first column.
    private func blend(
        _ run: Range<Int>,
        of row: PixelPointer,
        y: Int,
        mask: UnsafePointer<UInt8>?,
        buffers: RowBuffers
    ) {
        let out = row + run.lowerBound
        let source = buffers.shaded
        if case .color(let color) = shader {
            source.pointee = color
            Kernels.best.blend(out, count: run.count, source: source, step: 0, mask: mask)
        } else {
            shader.shade(source, columns: run, y: y)
            Kernels.best.blend(out, count: run.count, source: source, step: 1, mask: mask)
        }
    }
}

/// Erases, within an area, what a figure does not cover.
struct ClipLayer {
    /// It lies within `area`.
    let coverage: Coverage
    let area: PixelRect

    /// With a `backdrop`, which is a whole row too, erasing brings that back. Otherwise it leaves pixels clear.
    func erase(_ row: PixelPointer, y: Int, to backdrop: PixelPointer?, buffers: RowBuffers) {
        guard area.rows.contains(y) else { return }
        let kept = coverage[y]
        area.columns.forEachRun(outside: kept.extent) { run in
            guard let backdrop else { return row.fill(run, with: 0) }
            (row + run.lowerBound).update(from: backdrop + run.lowerBound, count: run.count)
        }
        guard !kept.extent.isEmpty else { return }

        let mask = coverage.covers(of: kept, y: y, buffer: buffers.mask)
        kept.extent.forEachRun(outside: kept.solid) { edge in
            if let backdrop {
                for x in edge {
                    row[x] = row[x].mixed(with: backdrop[x], keeping: UInt32(mask[x]))
                }
            } else {
                for x in edge {
                    row[x] = row[x].scaled(by: UInt32(mask[x]))
                }
            }
        }
    }
}

/// Changes the colours of what its group has painted so far.
struct FilterLayer {
    /// A `ColorFilter` that is ready to apply.
    enum Step {
        case duotone(dark: Pixel, light: Pixel)
        case tint(Shader)
        case adjustment(ColorAdjustment)
    }

    let step: Step
    /// The group has painted nothing outside it.
    let area: PixelRect

    func apply(to row: PixelPointer, y: Int, buffers: RowBuffers) {
        guard area.rows.contains(y) else { return }
        let pixels = row + area.columns.lowerBound
        let count = area.columns.count

        switch step {
        case .duotone(let dark, let light):
            Kernels.best.duotone(pixels, count: count, dark: dark, light: light)
        case .tint(let shader):
            shader.shade(buffers.shaded, columns: area.columns, y: y)
            Kernels.best.fade(buffers.shaded, by: pixels, into: pixels, count: count)
        case .adjustment(let adjustment):
            Kernels.best.adjust(pixels, count: count, by: adjustment)
        }
    }
}

/// Layers that are painted together, and meet what lies under them as one.
struct GroupLayer {
    let layers: [Layer]
    let compositing: Compositing
    /// No pixel outside it changes.
    let area: PixelRect

    func paint(_ row: PixelPointer, y: Int, buffers: RowBuffers) {
        guard area.rows.contains(y) else { return }
        let first = area.columns.lowerBound
        let count = area.columns.count
        let out = row + first
        let sheet = buffers.sheet + first

        switch compositing {
        case .over(let opacity):
            paintSheet(y: y, buffers: buffers)
            let mask = opacity < .max ? buffers.mask : nil
            mask?.update(repeating: opacity, count: count)
            Kernels.best.blend(out, count: count, source: sheet, step: 1, mask: mask)

        case .blend(let mode, let opacity):
            paintSheet(y: y, buffers: buffers)
            Kernels.best.blend(out, count: count, source: sheet, mode: mode, opacity: opacity)

        case .mask:
            paintSheet(y: y, buffers: buffers)
            Kernels.best.fade(out, by: sheet, into: out, count: count)

        case .passThrough:
            // The layers paint the row itself, and the sheet keeps what their clips bring back.
            sheet.update(from: out, count: count)
            Layer.paint(layers, over: nil, row: row, y: y, backdrop: buffers.sheet, buffers: buffers.inner)
        }
    }

    private func paintSheet(y: Int, buffers: RowBuffers) {
        buffers.sheet.fill(area.columns, with: 0)
        Layer.paint(layers, over: nil, row: buffers.sheet, y: y, buffers: buffers.inner)
    }
}

/// The memory that one thread paints rows with. Each buffer is as wide as the canvas.
final class RowBuffers {
    private static let bufferCount = 3

    let width: Int
    /// A shader's pixels, before they are blended.
    let shaded: PixelPointer
    /// What a group's layers are painted on.
    let sheet: PixelPointer
    /// How much of each pixel is covered.
    let mask: UnsafeMutablePointer<UInt8>
    /// For the layers of a group, which must leave its sheet to it.
    private(set) lazy var inner: RowBuffers = RowBuffers(width: width)

    init(width: Int) {
        self.width = width
        // One allocation holds them all.
        shaded = .allocate(capacity: Self.bufferCount * width)
        sheet = shaded + width
        mask = UnsafeMutableRawPointer(sheet + width).bindMemory(to: UInt8.self, capacity: width)
    }

    deinit {
        shaded.deallocate()
    }
}

extension Range<Int> {
    /// Calls `body` for the columns before `hole` and for those after it, where there are any.
    @inline(__always)
    fileprivate func forEachRun(outside hole: Range<Int>, _ body: (Range<Int>) -> Void) {
        let hole = hole.isEmpty ? upperBound..<upperBound : hole.clamped(to: self)
        if lowerBound < hole.lowerBound {
            body(lowerBound..<hole.lowerBound)
        }
        if hole.upperBound < upperBound {
            body(hole.upperBound..<upperBound)
        }
    }
}

extension PixelPointer {
    /// Sets some columns of the row that starts here.
    @inline(__always)
    func fill(_ columns: Range<Int>, with color: Pixel) {
        cp_fill(self + columns.lowerBound, columns.count, color)
    }
}
