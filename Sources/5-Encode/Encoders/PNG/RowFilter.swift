internal import CardPressCKernels
import CardPressPixels

/// Applies a `PNGFilter` to rows. The Swift code defines each result; the twins give the same.
package struct RowFilter: Sendable {
    package static let best: RowFilter = RowFilter(vectors: .best)

    /// How many bytes past the end of a row may be overwritten.
    package static let overrun: Int = 4

    private let vectors: Vectors

    package init(vectors: Vectors) {
        self.vectors = vectors
    }

    /// Writes a row as PNG stores it: the filter's number, and then the differences as RGB or RGBA.
    package func write(
        _ row: PixelPointer, above: PixelPointer, width: Int, filter: PNGFilter, hasAlpha: Bool,
        to out: UnsafeMutablePointer<UInt8>
    ) {
        out[0] = filter.rawValue
        guard width > 0 else { return }
        let samples = out + 1
        let pixelSize = hasAlpha ? 4 : 3

        // The first pixel has nothing to its left, which counts as zero.
        let first = filter.difference(of: row[0], left: 0, above: above[0], corner: 0)
        UnsafeMutableRawPointer(samples).storeBytes(of: first, as: Pixel.self)

        var x = 1
        if vectors != .none {
            x += cp_filter(samples + pixelSize, width - 1, row + 1, above + 1, Int32(filter.rawValue), hasAlpha)
        }

        while x < width {
            let difference = filter.difference(of: row[x], left: row[x &- 1], above: above[x], corner: above[x &- 1])
            // In a row without alpha, the next pixel overwrites the fourth byte.
            UnsafeMutableRawPointer(samples + x &* pixelSize).storeBytes(of: difference, as: Pixel.self)
            x &+= 1
        }
    }
}
