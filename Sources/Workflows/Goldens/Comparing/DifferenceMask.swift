import CardPressGeometry
import CardPressRendering
import CardPressSupport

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

/// Which pixels of two bitmaps' overlap differ, leaving out those that a tolerance passes over.
struct DifferenceMask: Sendable {
    let width: Int
    let height: Int
    /// Of the pixels that differ.
    private(set) var count: Int = 0
    /// Around the pixels that differ.
    private(set) var bounds: PixelRect = .empty
    /// Row by row from the top.
    private var differs: [Bool]

    init(_ overlap: Overlap, tolerance: Tolerance) {
        width = overlap.width
        height = overlap.height
        differs = Array(repeating: false, count: width * height)

        for y in 0..<height where !overlap.hasSameBytes(inRow: y) {
            compare(row: y, of: overlap, tolerance: tolerance)
        }
    }

    /// Whether each pixel of a row differs. The slice's indices do not start at 0.
    func row(_ y: Int) -> ArraySlice<Bool> {
        differs[y * width..<(y + 1) * width]
    }

    /// A pixel outside the overlap has nothing to match, so it differs.
    func differs(x: Int, y: Int) -> Bool {
        x >= width || y >= height || differs[y * width + x]
    }

    /// Whether some pixel of the overlap within `area` differs.
    func differs(in area: PixelRect) -> Bool {
        let part = area.clipped(to: bounds)
        return part.rows.contains { y in
            differs[y * width + part.columns.lowerBound..<y * width + part.columns.upperBound].contains(true)
        }
    }

    private mutating func compare(row y: Int, of overlap: Overlap, tolerance: Tolerance) {
        let ignored = tolerance.ignoredAreas.filter { $0.covers(row: y) }
        var left = width
        var right = 0
        for x in 0..<width where overlap.distance(x: x, y: y) > tolerance.threshold {
            if ignored.contains(where: { $0.covers(column: x) }) { continue }
            if tolerance.ignoresAntialiasing, overlap.isAntialiasing(x: x, y: y) { continue }

            differs[y * width + x] = true
            count += 1
            left = min(left, x)
            right = x + 1
        }
        if left < right { bounds = bounds.union(PixelRect(columns: left..<right, rows: y..<y + 1)) }
    }
}

/// One of `Tolerance.ignoredAreas`: x, y, width and height. They may be any at all, so no far edge is worked out, which
/// could overflow.
extension SIMD4<Int> {
    fileprivate func covers(column: Int) -> Bool { column >= x && column &- x < self[2] }
    fileprivate func covers(row: Int) -> Bool { row >= y && row &- y < self[3] }
}

/// The pixels that two bitmaps both have, when they are laid with their top left corners together.
struct Overlap {
    let expected: BorrowedPixels
    let actual: BorrowedPixels
    let width: Int
    let height: Int

    /// The overlap is valid only inside `body`.
    static func with<Output>(expected: Bitmap, actual: Bitmap, _ body: (Overlap) -> Output) -> Output {
        let width = min(expected.width, actual.width)
        let height = min(expected.height, actual.height)
        return expected.withPixels { expected in
            actual.withPixels { actual in
                body(Overlap(expected: expected, actual: actual, width: width, height: height))
            }
        }
    }

    func hasSameBytes(inRow y: Int) -> Bool {
        expected.bytes(ofRow: y, count: width).hasSameBytes(as: actual.bytes(ofRow: y, count: width))
    }

    /// The most that any channel of a pixel is off by.
    func distance(x: Int, y: Int) -> UInt8 {
        let before = expected[x, y]
        let after = actual[x, y]
        return (pointwiseMax(before, after) &- pointwiseMin(before, after)).max()
    }
}

extension Overlap {
    /// Whether a pixel only shades the same edge differently. Each picture's value must lie within the range of the
    /// other's neighbours, and one of them must be a blend of its own. So a hard edge that moved, or a flat area that
    /// changed, still counts.
    func isAntialiasing(x: Int, y: Int) -> Bool {
        let columns = max(0, x - 1)...min(width - 1, x + 1)
        let rows = max(0, y - 1)...min(height - 1, y + 1)
        let expectedRange = ChannelRange(of: expected, columns: columns, rows: rows)
        let actualRange = ChannelRange(of: actual, columns: columns, rows: rows)

        guard actualRange.contains(expected[x, y]), expectedRange.contains(actual[x, y]) else { return false }
        return expectedRange.isBlend(expected[x, y]) || actualRange.isBlend(actual[x, y])
    }
}

/// The lowest and highest value of each channel in a block of pixels.
private struct ChannelRange {
    private var low = BorrowedPixels.Channels(repeating: .max)
    private var high = BorrowedPixels.Channels(repeating: .min)

    init(of pixels: BorrowedPixels, columns: ClosedRange<Int>, rows: ClosedRange<Int>) {
        for y in rows {
            for x in columns {
                low = pointwiseMin(low, pixels[x, y])
                high = pointwiseMax(high, pixels[x, y])
            }
        }
    }

    func contains(_ pixel: BorrowedPixels.Channels) -> Bool {
        all(pixel .>= low .& pixel .<= high)
    }

    /// Whether some channel lies strictly between its ends.
    func isBlend(_ pixel: BorrowedPixels.Channels) -> Bool {
        any(pixel .> low .& pixel .< high)
    }
}

/// A bitmap's pixels, for loops that cannot afford to check bounds. It is valid only inside `Bitmap.withPixels`.
struct BorrowedPixels {
    /// Red, green, blue and straight alpha.
    typealias Channels = SIMD4<UInt8>

    fileprivate let bytes: UnsafeRawBufferPointer
    fileprivate let width: Int

    /// The pixel in column `x` and row `y`, which must lie inside. The colour under zero alpha cannot be seen, so
    /// every clear pixel reads the same.
    subscript(x: Int, y: Int) -> Channels {
        let pixel = bytes.loadUnaligned(fromByteOffset: offset(x, y), as: Channels.self)
        return pixel.w == 0 ? .zero : pixel
    }

    /// The first `count` pixels of a row, as they are stored.
    func bytes(ofRow y: Int, count: Int) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(rebasing: bytes[offset(0, y)..<offset(count, y)])
    }

    private func offset(_ x: Int, _ y: Int) -> Int {
        (y &* width &+ x) &* MemoryLayout<Channels>.size
    }
}

extension Bitmap {
    func withPixels<Output>(_ body: (BorrowedPixels) -> Output) -> Output {
        precondition(rgba.count == width * height * Self.bytesPerPixel, "the bitmap's bytes do not fit its size")
        return rgba.withUnsafeBytes { body(BorrowedPixels(bytes: $0, width: width)) }
    }
}

extension UnsafeRawBufferPointer {
    /// It does what `elementsEqual` does, many times as fast.
    func hasSameBytes(as other: UnsafeRawBufferPointer) -> Bool {
        guard count == other.count else { return false }
        guard let own = baseAddress, let others = other.baseAddress else { return true }
        return memcmp(own, others, count) == 0
    }
}
