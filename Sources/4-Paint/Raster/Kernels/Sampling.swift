internal import CKernels
import Pixels

extension Kernels {
    /// Bilinear samples along a line through `image`, whose edge pixels extend outward.
    /// Positions are 32.32 fixed point, with whole numbers at pixel centres.
    package func sample(_ out: PixelPointer, count: Int, image: Pixmap, from start: SIMD2<Int>, step: SIMD2<Int>) {
        let (pixels, width, height) = (image.pixels, image.width, image.height)
        let (u, v, du, dv) = (start.x, start.y, step.x, step.y)
        if du == 1 << 32, dv == 0, (u | v) & 0xFE00_0000 == 0, (0..<height).contains(v >> 32), u >= 0,
            u >> 32 + count <= width
        {
            return out.update(from: pixels + (v >> 32) * width + u >> 32, count: count)
        }
        func isInside(_ index: Int) -> Bool {
            let (x, y) = ((u &+ du &* index) &>> 32, (v &+ dv &* index) &>> 32)
            return x >= 0 && y >= 0 && x < width &- 1 && y < height &- 1
        }
        func one(_ index: Int) {
            let (atX, atY) = (u &+ du &* index, v &+ dv &* index)
            let (x, y) = (atX &>> 32, atY &>> 32)
            let (left, right) = (max(0, min(x, width &- 1)), max(0, min(x &+ 1, width &- 1)))
            let (top, bottom) = (
                pixels + max(0, min(y, height &- 1)) &* width, pixels + max(0, min(y &+ 1, height &- 1)) &* width
            )
            let (fx, fy) = (UInt64(truncatingIfNeeded: atX &>> 25 & 127), UInt64(truncatingIfNeeded: atY &>> 25 & 127))
            let upper = spread(top[left]) &* (128 &- fx) &+ spread(top[right]) &* fx
            let lower = spread(bottom[left]) &* (128 &- fx) &+ spread(bottom[right]) &* fx
            func mix(_ shift: UInt64) -> UInt64 {
                let lanes: UInt64 = 0x0000_FFFF_0000_FFFF
                let sum = (upper &>> shift & lanes) &* (128 &- fy) &+ (lower &>> shift & lanes) &* fy
                return (sum &+ 0x0000_2040_0000_2040) &>> 14 & 0x0000_00FF_0000_00FF
            }
            let wide = mix(0) | mix(16) &<< 16
            out[index] = Pixel(truncatingIfNeeded: wide | wide &>> 24)
        }
        var (first, end) = (0, count)
        while first < end, !usesAVX2 || !isInside(first) {
            one(first)
            first &+= 1
        }
        while first < end, !isInside(end &- 1) {
            end &-= 1
            one(end)
        }
        guard first < end else { return }
        first += cp_sample(
            out + first, end - first, pixels, width, Int64(u + du * first), Int64(v + dv * first), Int64(du), Int64(dv))
        for index in first..<end { one(index) }
    }

    /// Each pixel is a weighted sum of those below it in `taps` rows. Weights have 14 fraction bits, and a 0 follows them.
    func mixRows(
        _ out: PixelPointer, count: Int, rows: PixelPointer, stride: Int, weights: UnsafePointer<Int16>, taps: Int
    ) {
        for index in (usesAVX2 ? cp_mix_rows(out, count, rows, stride, weights, taps) : 0)..<count {
            out[index] = weightedSum(rows + index, stride: stride, weights: weights, taps: taps, limitsToAlpha: false)
        }
    }

    /// Each pixel is a weighted sum of an even number of neighbours in `row`, with no channel above its alpha.
    func mixColumns(
        _ out: PixelPointer, count: Int, row: PixelPointer, starts: UnsafePointer<Int32>, weights: UnsafePointer<Int16>,
        taps: Int
    ) {
        for index in (usesAVX2 ? cp_mix_columns(out, count, row, starts, weights, taps) : 0)..<count {
            out[index] = weightedSum(
                row + Int(starts[index]), stride: 1, weights: weights + index &* taps, taps: taps, limitsToAlpha: true)
        }
    }
}

/// The four channels in 16 bits each, in the order red, blue, green, alpha.
@inline(__always)
func spread(_ pixel: Pixel) -> UInt64 { (UInt64(pixel) | UInt64(pixel) &<< 24) & 0x00FF_00FF_00FF_00FF }

@inline(__always)
private func weightedSum(
    _ pixels: PixelPointer, stride: Int, weights: UnsafePointer<Int16>, taps: Int, limitsToAlpha: Bool
)
    -> Pixel
{
    var (red, green, blue, alpha, tap) = (8192, 8192, 8192, 8192, 0)
    while tap < taps {
        let (pixel, weight) = (Int(pixels[tap &* stride]), Int(weights[tap]))
        red &+= (pixel & 255) &* weight
        green &+= (pixel &>> 8 & 255) &* weight
        blue &+= (pixel &>> 16 & 255) &* weight
        alpha &+= (pixel &>> 24) &* weight
        tap &+= 1
    }
    alpha = max(0, min(alpha &>> 14, 255))
    let most = limitsToAlpha ? alpha : 255
    let byte = { (sum: Int) in max(0, min(sum &>> 14, most)) }
    return Pixel(truncatingIfNeeded: byte(red) | byte(green) &<< 8 | byte(blue) &<< 16 | alpha &<< 24)
}
