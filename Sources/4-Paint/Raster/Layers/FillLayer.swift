import Pixels

/// A shader's pixels, laid down through a figure's coverage.
struct FillLayer {
    let coverage: Coverage
    let shader: Shader
    /// Whether every pixel that the shader gives is opaque.
    let isOpaque: Bool

    func paint(_ row: PixelPointer, y: Int, skipping hidden: Range<Int>, buffers: RowBuffers) {
        let covered = coverage[y]
        guard !covered.extent.isEmpty else { return }
        let mask = buffers.mask
        coverage.expand(covered, into: mask)

        covered.extent.forEachRun(outside: covered.solid) { edge in
            edge.forEachRun(outside: hidden) { run in
                blend(run, of: row, y: y, mask: mask + run.lowerBound, buffers: buffers)
            }
        }
        covered.solid.forEachRun(outside: hidden) { run in
            if isOpaque {
                shader.shade(row + run.lowerBound, columns: run, y: y)
            } else {
                blend(run, of: row, y: y, mask: nil, buffers: buffers)
            }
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
