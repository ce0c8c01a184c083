internal import CKernels
import Pixels

/// PNG's row filters. The Swift code defines each result; the AVX2 twin gives the same.
package struct RowFilter: Sendable {
    let usesAVX2: Bool

    package static let portable: RowFilter = RowFilter(usesAVX2: false)
    package static let best: RowFilter = RowFilter(usesAVX2: cp_has_avx2())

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
