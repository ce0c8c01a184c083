internal import CardPressCKernels
import CardPressPixels

/// How a row predicts each pixel from its neighbours, so that only the difference is stored (PNG, 9.2).
package enum PNGFilter: UInt8, CaseIterable, Sendable {
    case none = 0
    case sub = 1
    case up = 2
    case average = 3
    case paeth = 4

    private static let vectorPixels = 8
    /// The bits of each channel, so that all four can be worked on in one word with no carry between them.
    private static let highBits: Pixel = 0x8080_8080
    private static let lowBits: Pixel = 0x7F7F_7F7F

    /// What is stored for `pixel`. `corner` is the pixel above `left`.
    @inline(__always)
    private func difference(of pixel: Pixel, left: Pixel, above: Pixel, corner: Pixel) -> Pixel {
        let prediction = prediction(left: left, above: above, corner: corner)
        // With its high bit set, a channel never borrows from the next. The high bits are then put right.
        let difference = (pixel | Self.highBits) &- (prediction & Self.lowBits)
        let correction = (pixel ^ ~prediction) & Self.highBits
        return difference ^ correction
    }

    @inline(__always)
    private func prediction(left: Pixel, above: Pixel, corner: Pixel) -> Pixel {
        switch self {
        case .none:
            return 0
        case .sub:
            return left
        case .up:
            return above
        case .average:
            // The mean, rounded down, is the bits that both have and half of those that only one has.
            let halfOfUnshared = ((left ^ above) &>> 1) & Self.lowBits
            return (left & above) &+ halfOfUnshared
        case .paeth:
            return Self.paethPrediction(left: Channels(left), above: Channels(above), corner: Channels(corner)).pixel
        }
    }

    /// In each channel, the neighbour that is nearest to left + above − corner (PNG, 9.4).
    /// Masks choose it, since a branch would be mispredicted all the time in a photo.
    @inline(__always)
    private static func paethPrediction(left: Channels, above: Channels, corner: Channels) -> Channels {
        let estimate = left &+ above &- corner
        let toLeft = estimate.distance(to: left)
        let toAbove = estimate.distance(to: above)
        let toCorner = estimate.distance(to: corner)

        let aboveOrCorner = corner.replacing(with: above, where: toAbove .<= toCorner)
        let isLeftNearest = (toLeft .<= toAbove) .& (toLeft .<= toCorner)
        return aboveOrCorner.replacing(with: left, where: isLeftNearest)
    }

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
            // One more vector that overlaps the last is quicker than up to seven pixels singly.
            let last = width - Self.vectorPixels
            if x < width, last > 0 {
                x =
                    last
                    + cp_filter(
                        samples + last * pixelSize, Self.vectorPixels, row + last, above + last, Int32(rawValue),
                        hasAlpha)
            }
        }

        while x < width {
            let difference = self.difference(of: row[x], left: row[x &- 1], above: above[x], corner: above[x &- 1])
            // In a row without alpha, the next pixel overwrites the fourth byte.
            UnsafeMutableRawPointer(samples + x &* pixelSize).storeBytes(of: difference, as: Pixel.self)
            x &+= 1
        }
    }
}

/// A pixel's four channels, with room for their sums and differences.
private typealias Channels = SIMD4<Int32>

extension Channels {
    @inline(__always)
    fileprivate init(_ pixel: Pixel) {
        self.init(truncatingIfNeeded: unsafeBitCast(pixel, to: SIMD4<UInt8>.self))
    }

    @inline(__always)
    fileprivate var pixel: Pixel {
        unsafeBitCast(SIMD4<UInt8>(truncatingIfNeeded: self), to: Pixel.self)
    }

    @inline(__always)
    fileprivate func distance(to other: Channels) -> Channels {
        (self &- other).replacing(with: other &- self, where: self .< other)
    }
}
