import Geometry
import Pixels
import Support

/// A draw item made ready to paint: figures rasterized, pictures decoded and shrunk, shadows blurred.
enum Layer {
    case fill(Coverage, Shader, isOpaque: Bool)
    case clip(Coverage, area: PixelRect)
    case group([Layer], opacity: UInt8, area: PixelRect)

    /// The columns of row `y` that this layer paints over completely.
    private func hidden(y: Int) -> Range<Int> {
        if case .fill(let coverage, _, true) = self { coverage[y].solid } else { 0..<0 }
    }

    /// Paints `layers` over one row. With a `background`, the row need not hold anything yet.
    static func paint(_ layers: [Layer], over background: Pixel?, row: PixelPointer, y: Int, scratch: Scratch) {
        // Going down from the top, each layer learns of the widest run that those above it hide.
        withUnsafeTemporaryAllocation(of: Range<Int>.self, capacity: layers.count + 1) { skips in
            var covered = 0..<0
            for index in layers.indices.reversed() {
                skips[index] = covered
                let more = layers[index].hidden(y: y)
                if more.overlaps(covered) {
                    covered = min(more.lowerBound, covered.lowerBound)..<max(more.upperBound, covered.upperBound)
                } else if more.count > covered.count {
                    covered = more
                }
            }
            if let background {
                each(of: 0..<scratch.width, outside: covered) {
                    (row + $0.lowerBound).update(repeating: background, count: $0.count)
                }
            }
            for index in layers.indices { layers[index].paint(row, y: y, skipping: skips[index], scratch: scratch) }
        }
    }

    private func paint(_ row: PixelPointer, y: Int, skipping skip: Range<Int>, scratch: Scratch) {
        let (kernels, mask) = (Kernels.best, scratch.mask)
        switch self {
        case .fill(let coverage, let shader, let isOpaque):
            let line = coverage[y]
            guard !line.extent.isEmpty else { return }
            coverage.expand(line, into: mask)
            func blend(_ run: Range<Int>, mask: UnsafePointer<UInt8>?) {
                let isFlat = if case .color = shader { true } else { false }
                shader.shade(scratch.line, columns: isFlat ? 0..<1 : run, y: y)
                kernels.blend(
                    row + run.lowerBound, count: run.count, source: scratch.line, step: isFlat ? 0 : 1, mask: mask)
            }
            each(of: line.extent, outside: line.solid) {
                each(of: $0, outside: skip) { blend($0, mask: mask + $0.lowerBound) }
            }
            each(of: line.solid, outside: skip) { run in
                if isOpaque { shader.shade(row + run.lowerBound, columns: run, y: y) } else { blend(run, mask: nil) }
            }
        case .clip(let coverage, let area):
            guard area.rows.contains(y) else { return }
            let line = coverage[y]
            each(of: area.columns, outside: line.extent) { (row + $0.lowerBound).update(repeating: 0, count: $0.count) }
            guard !line.extent.isEmpty else { return }
            coverage.expand(line, into: mask)
            each(of: line.extent, outside: line.solid) { for x in $0 { row[x] = row[x].scaled(by: UInt32(mask[x])) } }
        case .group(let layers, let opacity, let area):
            guard area.rows.contains(y) else { return }
            let (sheet, first) = (scratch.sheet, area.columns.lowerBound)
            (sheet + first).update(repeating: 0, count: area.columns.count)
            Layer.paint(layers, over: nil, row: sheet, y: y, scratch: scratch.inner)
            if opacity < 255 { (mask + first).update(repeating: opacity, count: area.columns.count) }
            kernels.blend(
                row + first, count: area.columns.count, source: sheet + first, step: 1,
                mask: opacity < 255 ? mask + first : nil)
        }
    }

    /// Row buffers for one thread.
    final class Scratch {
        let width: Int
        let line: PixelPointer
        let sheet: PixelPointer
        let mask: UnsafeMutablePointer<UInt8>
        /// For the layers of a group.
        private(set) lazy var inner: Scratch = Scratch(width: width)

        init(width: Int) {
            self.width = width
            line = .allocate(capacity: 3 * width)
            sheet = line + width
            mask = UnsafeMutableRawPointer(sheet + width).bindMemory(to: UInt8.self, capacity: width)
        }

        deinit { line.deallocate() }
    }
}

@inline(__always)
private func each(of range: Range<Int>, outside hole: Range<Int>, _ body: (Range<Int>) -> Void) {
    let hole = hole.isEmpty ? range.upperBound..<range.upperBound : hole.clamped(to: range)
    if range.lowerBound < hole.lowerBound { body(range.lowerBound..<hole.lowerBound) }
    if hole.upperBound < range.upperBound { body(hole.upperBound..<range.upperBound) }
}
