internal import CardPressCKernels
import CardPressPixels

extension PNGFilter {
    /// How many bytes past the end of a row may be overwritten.
    package static let overrun: Int = 4

    /// Writes a row as PNG stores it: the filter's number, and then the differences as RGB or RGBA.
    package func write(
        _ row: PixelPointer, above: PixelPointer, width: Int, hasAlpha: Bool, to out: UnsafeMutablePointer<UInt8>,
        vectors: Vectors = .best
    ) {
        out[0] = rawValue
        guard width > 0 else { return }
        let samples = out + 1
        let pixelSize = hasAlpha ? 4 : 3

        // The first pixel has nothing to its left, which counts as zero.
        let first = self.difference(of: row[0], left: 0, above: above[0], corner: 0)
        UnsafeMutableRawPointer(samples).storeBytes(of: first, as: Pixel.self)

        var x = 1
        if vectors != .none {
            x += cp_filter(samples + pixelSize, width - 1, row + 1, above + 1, Int32(rawValue), hasAlpha)
        }

        while x < width {
            let difference = self.difference(of: row[x], left: row[x &- 1], above: above[x], corner: above[x &- 1])
            // In a row without alpha, the next pixel overwrites the fourth byte.
            UnsafeMutableRawPointer(samples + x &* pixelSize).storeBytes(of: difference, as: Pixel.self)
            x &+= 1
        }
    }
}
