internal import CardPressCKernels
import CardPressPixels

extension Kernels {
    /// Lays `source` over `out`, through `mask` if there is one.
    /// With `step` 1 the source is a row of pixels, and with `step` 0 it is one colour.
    package func blend(
        _ out: PixelPointer,
        count: Int,
        source: UnsafePointer<Pixel>,
        step: Int,
        mask: UnsafePointer<UInt8>?
    ) {
        var index = 0
        if usesAVX2, count >= Self.vectorPixels {
            index = cp_blend(out, count, source, step, mask)
        }
        while index < count {
            var top = source[index &* step]
            if let mask {
                top = top.scaled(by: UInt32(mask[index]))
            }
            out[index] = top &+ out[index].scaled(by: 255 &- top.alphaChannel)
            index &+= 1
        }
    }
}
