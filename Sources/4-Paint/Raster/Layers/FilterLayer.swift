import CardPressGeometry
import CardPressPixels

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
            Kernels.best.tint(pixels, count: count, colors: buffers.shaded)
        case .adjustment(let adjustment):
            Kernels.best.adjust(pixels, count: count, by: adjustment)
        }
    }
}
