import CardPressGeometry
import CardPressPixels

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
            Kernels.best.mask(out, count: count, by: sheet)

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
