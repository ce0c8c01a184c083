import CardPressGeometry
import CardPressSupport

/// The form of a position in an image that is being sampled: 32.32 fixed point, with whole numbers at pixel centres.
/// The top seven bits of the fraction are the weight of the next pixel.
enum SamplePosition {
    static let fractionBits = 32
    static let onePixel = 1 << 32
    static let weightBits = 7
    /// What the weights of two neighbours add up to.
    static let fullWeight: UInt64 = 128

    /// With half of the smallest weight added, weights are rounded and not cut.
    private static let halfWeight = onePixel >> (weightBits + 1)

    // These bounds, in pixels, keep the sums from overflowing. Only slivers far thinner than a pixel reach them.
    private static let longestStep = 0x1p14
    private static let farthestStart = 0x1p29

    /// The pixel whose centre is at or before `position`.
    @inline(__always)
    static func pixel(_ position: Int) -> Int {
        position &>> fractionBits
    }

    /// How much of the pixel after that one is taken, out of `fullWeight`.
    @inline(__always)
    static func weight(_ position: Int) -> UInt64 {
        UInt64(truncatingIfNeeded: position &>> (fractionBits - weightBits)) & (fullWeight - 1)
    }

    /// `point` is in the image's pixels, with whole numbers at their corners.
    static func start(_ point: Point) -> SIMD2<Int> {
        fixed(point - 0.5, limit: farthestStart) &+ halfWeight
    }

    /// A start, moved so that `pixel` gives the pixel that each position lies in.
    static func forNearest(_ start: SIMD2<Int>) -> SIMD2<Int> {
        start &- halfWeight &+ onePixel / 2
    }

    /// `vector` is in the image's pixels.
    static func step(_ vector: Point) -> SIMD2<Int> {
        fixed(vector, limit: longestStep)
    }

    private static func fixed(_ point: Point, limit: Double) -> SIMD2<Int> {
        let x = point.x.clamped(-limit, limit) * Double(onePixel)
        let y = point.y.clamped(-limit, limit) * Double(onePixel)
        return SIMD2(Int(x.rounded()), Int(y.rounded()))
    }
}
