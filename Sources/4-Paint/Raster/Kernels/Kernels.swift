internal import CKernels
import Pixels

/// The inner loops, in integer arithmetic. The Swift code defines each result; the AVX2 twins give the same.
package struct Kernels: Sendable {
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

    /// Writes a row as PNG stores it under filter `type`, as RGB or RGBA. `out` needs 8 spare bytes.
    package func filter(
        _ out: UnsafeMutablePointer<UInt8>, count: Int, row: PixelPointer, above: PixelPointer, type: Int, alpha: Bool
    ) {
        let size = alpha ? 4 : 3
        var index = 0
        while index < count {
            if index == 1, usesAVX2 {
                index += cp_filter(out + size, count - 1, row + 1, above + 1, Int32(type), alpha)
                if index == count { return }
            }
            let (left, corner) = index == 0 ? (0, 0) : (row[index &- 1], above[index &- 1])
            let (pixel, guess) = (row[index], Self.predict(type, left, above[index], corner))
            let rest = ((pixel | 0x8080_8080) &- (guess & 0x7F7F_7F7F)) ^ ((pixel ^ ~guess) & 0x8080_8080)
            UnsafeMutableRawPointer(out + index &* size).storeBytes(of: rest, as: UInt32.self)
            index &+= 1
        }
    }

    @inline(__always)
    private static func predict(_ type: Int, _ left: Pixel, _ up: Pixel, _ corner: Pixel) -> Pixel {
        switch type {
        case 0: return 0
        case 1: return left
        case 2: return up
        case 3: return (left & up) &+ ((left ^ up) &>> 1 & 0x7F7F_7F7F)
        default:
            func paeth(_ shift: Pixel) -> Pixel {
                let (a, b, c) = (Int(left &>> shift & 255), Int(up &>> shift & 255), Int(corner &>> shift & 255))
                let (pa, pb, pc) = ((b &- c).magnitude, (a &- c).magnitude, (a &+ b &- 2 &* c).magnitude)
                return Pixel(truncatingIfNeeded: pa <= min(pb, pc) ? a : pb <= pc ? b : c) &<< shift
            }
            return paeth(0) | paeth(8) | paeth(16) | paeth(24)
        }
    }
}
