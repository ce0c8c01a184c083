import CardPressGeometry
import CardPressPixels
import CardPressSupport

extension Painter {
    /// The shadow's pixels over `area`, and the map from the canvas to them.
    func shadow(of items: [DrawItem], deviation: Double, color: Pixel, over area: PixelRect) throws -> MappedPixmap {
        let grid = BlurGrid(deviation: deviation, over: area)
        let shadow = try pixmap(of: items.silhouettes(mappedBy: grid.map), on: grid)

        let pixels = shadow.pixels
        var alphas = try [UInt8](unsafeUninitializedCapacity: shadow.count) { alphas, count in
            try shadow.forEachIndex { alphas[$0] = UInt8(truncatingIfNeeded: pixels[$0].alphaChannel) }
            count = shadow.count
        }
        grid.blur.apply(to: &alphas, width: shadow.width)
        try alphas.withUnsafeBufferPointer { alphas in
            try shadow.forEachIndex { pixels[$0] = color.scaled(by: UInt32(alphas[$0])) }
        }
        return MappedPixmap(pixmap: shadow, map: grid.map)
    }

    /// The blurred items' pixels over `area`, and the map from the canvas to them.
    func blur(of items: [DrawItem], deviation: Double, over area: PixelRect) throws -> MappedPixmap {
        let grid = BlurGrid(deviation: deviation, over: area)
        let picture = try pixmap(of: items.mapped(by: grid.map), on: grid)
        try grid.blur.apply(to: picture)
        try Cancellation.check()
        return MappedPixmap(pixmap: picture, map: grid.map)
    }

    private func pixmap(of items: [DrawItem], on grid: BlurGrid) throws -> Pixmap {
        try pixmap(of: DrawList(canvas: grid.canvas, background: 0, items: items), jobs: 1)
    }
}

extension Pixmap {
    /// Of each pixel in turn. It throws before a row if the work has been cancelled.
    fileprivate func forEachIndex(_ body: (Int) -> Void) throws {
        for y in 0..<height {
            try Cancellation.check()
            for index in y * width..<(y + 1) * width {
                body(index)
            }
        }
    }
}

/// The pixels on which something is painted to be blurred. A wide blur is made small and then enlarged, so the wider
/// it is, the less time and memory it takes.
private struct BlurGrid {
    /// It is never made so small that its deviation falls below this many pixels.
    private static let leastReducedDeviation = 2.5

    let blur: Blur
    let canvas: PixelRect
    /// From the card's canvas to this one.
    let map: Affine

    /// `area` is the part of the card's canvas that is wanted.
    init(deviation: Double, over area: PixelRect) {
        let reduction = max(1, (deviation / Self.leastReducedDeviation).rounded(.down))
        blur = Blur(deviation: deviation / reduction)

        // The blur is wrong within its radius of the edge, and sampling reads one pixel more.
        let margin = Double(blur.radius + 1)
        map = Affine(scale: Point(repeating: 1 / reduction), translation: margin - area.rect.low / reduction)
        canvas = PixelRect(around: Rect(high: area.rect.size / reduction + 2 * margin))
    }
}
