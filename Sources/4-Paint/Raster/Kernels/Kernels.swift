internal import CKernels
import Pixels

/// The inner loops, in integer arithmetic. The Swift code defines each result; the AVX2 twins give the same.
package struct Kernels: Sendable, Equatable {
    let usesAVX2: Bool

    package static let portable: Kernels = Kernels(usesAVX2: false)
    package static let best: Kernels = Kernels(usesAVX2: cp_has_avx2())

    /// Lays `source` over `out`, through `mask` if there is one. With `step` 0 the source is one colour.
    package func blend(
        _ out: PixelPointer, count: Int, source: UnsafePointer<Pixel>, step: Int, mask: UnsafePointer<UInt8>?
    ) {
        var index = usesAVX2 && count >= 8 ? cp_blend(out, count, source, step, mask) : 0
        while index < count {
            var top = source[index &* step]
            if let mask { top = top.scaled(by: UInt32(mask[index])) }
            out[index] = top &+ out[index].scaled(by: 255 &- top &>> 24)
            index &+= 1
        }
    }

}
