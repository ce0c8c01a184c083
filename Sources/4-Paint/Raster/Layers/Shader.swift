import CardPressGeometry
import CardPressPixels

/// A brush made ready to give rows of pixels.
enum Shader {
    case color(Pixel)
    case gradient(GradientShader)
    case pixels(PixmapShader)

    /// Writes the pixels of `columns` in canvas row `y`, the first of them at `out`.
    /// A pixel's value depends on its place alone, never on where the run starts.
    func shade(_ out: PixelPointer, columns: Range<Int>, y: Int) {
        // Pixels are sampled at their centres.
        let rowStart = Point(0.5, Double(y) + 0.5)
        switch self {
        case .color(let color): out.update(repeating: color, count: columns.count)
        case .gradient(let gradient): gradient.shade(out, columns: columns, rowStart: rowStart)
        case .pixels(let pixels): pixels.shade(out, columns: columns, rowStart: rowStart)
        }
    }
}
