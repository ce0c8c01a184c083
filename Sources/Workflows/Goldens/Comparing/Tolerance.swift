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
        self.threshold = threshold
        self.maxPixels = maxPixels
        self.maxPercent = maxPercent
        self.ignoresAntialiasing = ignoresAntialiasing
        self.ignoredAreas = ignoredAreas
    }

    /// Whether that many differing pixels, which are that share of the picture, are few enough by either limit.
    func allows(count: Int, percent: Double) -> Bool {
        count <= max(0, maxPixels) || percent <= maxPercent
    }
}
