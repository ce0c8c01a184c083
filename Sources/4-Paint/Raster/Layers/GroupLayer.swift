import Geometry
import Pixels

/// Layers that are painted on a clear sheet, which is then laid down as one.
struct GroupLayer {
    let layers: [Layer]
    let opacity: UInt8
    /// None of the layers touches a pixel outside it.
    let area: PixelRect

    func paint(_ row: PixelPointer, y: Int, buffers: RowBuffers) {
        guard area.rows.contains(y) else { return }
        let sheet = buffers.sheet
        sheet.fill(area.columns, with: 0)
        Layer.paint(layers, over: nil, row: sheet, y: y, buffers: buffers.inner)

        let first = area.columns.lowerBound
        let count = area.columns.count
        let mask = opacity < .max ? buffers.mask : nil
        mask?.update(repeating: opacity, count: count)
        Kernels.best.blend(row + first, count: count, source: sheet + first, step: 1, mask: mask)
    }
}
