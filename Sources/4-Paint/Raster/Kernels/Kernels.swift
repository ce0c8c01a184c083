internal import CardPressCKernels
import CardPressPixels

/// The inner loops, in integer arithmetic. The Swift code defines each result; the AVX2 twins give the same.
package struct Kernels: Sendable, Equatable {
    /// The pixels in one AVX2 vector. A twin does whole vectors, and leaves the rest to the Swift code.
    static let vectorPixels = 8

    let usesAVX2: Bool

    /// The Swift code alone.
    package static let portable: Kernels = Kernels(usesAVX2: false)
    /// The fastest that this processor can run.
    package static let best: Kernels = Kernels(usesAVX2: cp_has_avx2())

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

extension Pixel {
    /// `share` parts in 255 of this pixel, and the rest of `other`. Two opaque pixels give an opaque one.
    @inline(__always)
    func mixed(with other: Pixel, keeping share: UInt32) -> Pixel {
        scaled(by: share) &+ other.scaled(by: 255 &- share)
    }
}

/// A pixel's channels in four lanes of 16 bits, so that one operation weighs or adds them all.
/// From the lowest lane up they are red, blue, green and alpha, which takes only one shift to reach.
struct WidePixel {
    /// What weights may add up to, or how many pixels may be added, before a lane overflows.
    static let fullWeight = 256
    static let zero = WidePixel(lanes: 0)

    private static let lowBytes: UInt64 = 0x00FF_00FF_00FF_00FF
    private static let ones: UInt64 = 0x0001_0001_0001_0001
    /// It takes green and alpha from the pixel's second and fourth bytes to the two high lanes.
    private static let oddChannelShift: UInt64 = 24

    let lanes: UInt64

    init(lanes: UInt64) {
        self.lanes = lanes
    }

    @inline(__always)
    init(_ pixel: Pixel) {
        lanes = (UInt64(pixel) | UInt64(pixel) &<< Self.oddChannelShift) & Self.lowBytes
    }

    /// The pixel at `fullWeight`.
    init(whole pixel: Pixel) {
        lanes = WidePixel(pixel).lanes &* UInt64(Self.fullWeight)
    }

    /// `weight` parts of `second`, and the rest of `total` parts of `first`. The sum is not divided.
    @inline(__always)
    static func mix(_ first: Pixel, _ second: Pixel, weight: UInt64, outOf total: UInt64) -> WidePixel {
        WidePixel(lanes: WidePixel(first).lanes &* (total &- weight) &+ WidePixel(second).lanes &* weight)
    }

    @inline(__always)
    mutating func add(_ pixel: Pixel) {
        self = WidePixel(lanes: lanes &+ WidePixel(pixel).lanes)
    }

    /// Every lane must hold no more than 255.
    @inline(__always)
    var pixel: Pixel { Pixel(truncatingIfNeeded: lanes | lanes &>> Self.oddChannelShift) }

    /// The nearest pixel to a sum whose weights add up to `fullWeight`.
    var roundedPixel: Pixel { pixel(adding: UInt8(Self.fullWeight / 2)) }

    /// The same sum, rounded down once `bias` has been added to each lane.
    @inline(__always)
    func pixel(adding bias: UInt8) -> Pixel {
        WidePixel(lanes: (lanes &+ Self.ones &* UInt64(bias)) &>> 8 & Self.lowBytes).pixel
    }

    /// Red, green, blue and alpha.
    @inline(__always)
    var channels: SIMD4<UInt64> {
        let lane: UInt64 = 0xFFFF
        return SIMD4(lanes & lane, lanes >> 32 & lane, lanes >> 16 & lane, lanes >> 48)
    }
}
