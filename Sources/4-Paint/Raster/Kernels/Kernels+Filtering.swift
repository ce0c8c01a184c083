internal import CardPressCKernels
import CardPressPixels

/// The two passes of a `ShrinkFilter`. A tap is one weight, with the pixel that it applies to.
extension Kernels {
    /// Each pixel is a weighted sum of those in its column in `taps` rows, which lie `stride` pixels apart.
    /// If `taps` is odd, a 0 must follow the weights.
    func mixRows(
        _ out: PixelPointer,
        count: Int,
        rows: PixelPointer,
        stride: Int,
        weights: UnsafePointer<Int16>,
        taps: Int
    ) {
        let done = usesAVX2 ? cp_mix_rows(out, count, rows, stride, weights, taps) : 0
        for index in done..<count {
            out[index] = WeightedSum(of: rows + index, stride: stride, weights: weights, taps: taps).pixel
        }
    }

    /// Each pixel is a weighted sum of an even number of neighbours in `row`, with no channel above its alpha.
    /// Each has its own start in `row` and its own `taps` weights.
    func mixColumns(
        _ out: PixelPointer,
        count: Int,
        row: PixelPointer,
        starts: UnsafePointer<Int32>,
        weights: UnsafePointer<Int16>,
        weightsByVector: UnsafePointer<Int16>,
        taps: Int
    ) {
        let done = usesAVX2 ? cp_mix_columns(out, count, row, starts, weightsByVector, taps) : 0
        for index in done..<count {
            let first = row + Int(starts[index])
            let sum = WeightedSum(of: first, stride: 1, weights: weights + index &* taps, taps: taps)
            out[index] = sum.pixelWithinAlpha
        }
    }
}

/// The channels of some pixels, each times its weight. Weights may be negative, so a sum can leave the range of a byte.
private struct WeightedSum {
    /// Starting from a half makes the final shift round.
    private static var half: Int { ShrinkFilter.fullWeight / 2 }

    private var red = half
    private var green = half
    private var blue = half
    private var alpha = half

    @inline(__always)
    init(of pixels: PixelPointer, stride: Int, weights: UnsafePointer<Int16>, taps: Int) {
        var tap = 0
        while tap < taps {
            let pixel = pixels[tap &* stride]
            let weight = Int(weights[tap])
            red &+= Int(pixel.redChannel) &* weight
            green &+= Int(pixel.greenChannel) &* weight
            blue &+= Int(pixel.blueChannel) &* weight
            alpha &+= Int(pixel.alphaChannel) &* weight
            tap &+= 1
        }
    }

    @inline(__always)
    var pixel: Pixel { pixel(colorsAtMost: 255) }

    /// A proper premultiplied pixel.
    @inline(__always)
    var pixelWithinAlpha: Pixel { pixel(colorsAtMost: Int(channel(alpha, atMost: 255))) }

    @inline(__always)
    private func pixel(colorsAtMost limit: Int) -> Pixel {
        Pixel(
            red: channel(red, atMost: limit),
            green: channel(green, atMost: limit),
            blue: channel(blue, atMost: limit),
            alpha: channel(alpha, atMost: 255))
    }

    @inline(__always)
    private func channel(_ sum: Int, atMost limit: Int) -> UInt32 {
        UInt32(truncatingIfNeeded: max(0, min(sum &>> ShrinkFilter.weightBits, limit)))
    }
}
