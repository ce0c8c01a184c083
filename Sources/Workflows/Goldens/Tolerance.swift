/// How far two pictures may differ and still match. The default is not at all.
public struct Tolerance: Sendable {
    /// A pixel differs when some channel is off by more than this.
    public var threshold: UInt8
    /// This many pixels may differ.
    public var maxPixels: Int
    /// This share of the pixels, in percent, may differ.
    public var maxPercent: Double
    /// Whether pixels that only shade the same edge differently are passed over.
    public var ignoresAntialiasing: Bool
    /// Rectangles that are not compared, each as x, y, width and height in pixels.
    public var ignoredAreas: [SIMD4<Int>]

    /// Makes a tolerance.
    public init(
        threshold: UInt8 = 0, maxPixels: Int = 0, maxPercent: Double = 0, ignoresAntialiasing: Bool = false,
        ignoredAreas: [SIMD4<Int>] = []
    ) {
        (self.threshold, self.maxPixels, self.maxPercent) = (threshold, maxPixels, maxPercent)
        (self.ignoresAntialiasing, self.ignoredAreas) = (ignoresAntialiasing, ignoredAreas)
    }
}
