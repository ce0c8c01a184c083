import CardPressPixels

/// A shader's pixels, laid down through a figure's coverage.
struct FillLayer {
    let coverage: Coverage
    let shader: Shader
    /// Whether every pixel that the shader gives is opaque.
    let isOpaque: Bool
    /// Whether those pixels take the place of the row's, and are not laid over them.
    var isReplacing = false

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
