import Geometry
import Pixels
import Support

/// Brush made ready to give rows of pixels.
enum Shader {
    case color(Pixel)
    /// The map leads from the canvas to the gradient.
    case gradient([Pixel], isRadial: Bool, Affine)
    /// The map leads from the canvas to the pixels.
    case pixels(Pixmap, Affine)

    /// A pixel's value depends on its place alone, never on where the run starts.
    func shade(_ out: PixelPointer, columns: Range<Int>, y: Int) {
        let rowStart = Point(0.5, Double(y) + 0.5)
        switch self {
        case .color(let color): out.update(repeating: color, count: columns.count)
        case .gradient(let table, let isRadial, let map):
            let (start, last) = (map(rowStart), Double(table.count - 1))
            @inline(__always) func color(_ x: Int) -> Pixel {
                let (u, v) = (start.x + map.xAxis.x * Double(x), start.y + map.xAxis.y * Double(x))
                let place = (isRadial ? (u * u + v * v).squareRoot() : u) * last + 0.5
                return table[Int(place >= 0 ? min(place, last) : 0)]
            }
            if !isRadial, map.xAxis.x == 0 { return out.update(repeating: color(0), count: columns.count) }
            for x in columns { out[x &- columns.lowerBound] = color(x) }
        case .pixels(let image, let map):
            // The bounds keep the fixed-point sums from overflowing; only slivers far thinner than a pixel reach them.
            func fixed(_ point: Point, most: Double) -> SIMD2<Int> {
                SIMD2(
                    Int((point.x.clamped(-most, most) * 0x1p32).rounded()),
                    Int((point.y.clamped(-most, most) * 0x1p32).rounded()))
            }
            let step = fixed(map.xAxis, most: 0x1p14)
            // Half of the smallest weight, so that weights are rounded and not cut.
            let start = fixed(map(rowStart) - 0.5, most: 0x1p29) &+ (1 << 24) &+ step &* columns.lowerBound
            Kernels.best.sample(out, count: columns.count, image: image, from: start, step: step)
        }
    }
}
