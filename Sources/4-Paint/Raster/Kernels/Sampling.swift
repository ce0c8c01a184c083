internal import CardPressCKernels
import CardPressGeometry
import CardPressPixels
import CardPressSupport

extension Kernels {
    /// Bilinear samples along a line through `image`, whose edge pixels extend outward.
    /// Positions are 32.32 fixed point, with whole numbers at pixel centres.
    package func sample(_ out: PixelPointer, count: Int, image: Pixmap, from start: SIMD2<Int>, step: SIMD2<Int>) {
        let line = SampleLine(image: image, start: start, step: step)
        if let source = line.wholePixels(count: count) {
            out.update(from: source, count: count)
            return
        }

        guard usesAVX2 else {
            line.sample(0..<count, into: out)
            return
        }

        // The twin does not look for edges, so it is given only the middle of the line, which is clear of them.
        let middle = line.partClearOfEdges(count: count)
        let first = middle.lowerBound
        let x = Int64(line.x(at: first))
        let y = Int64(line.y(at: first))
        let done = cp_sample(out + first, middle.count, image.pixels, image.width, x, y, Int64(step.x), Int64(step.y))
        line.sample(0..<first, into: out)
        line.sample(first + done..<count, into: out)
    }

    /// The same, but each sample is the one pixel that is nearest.
    func sampleNearest(_ out: PixelPointer, count: Int, image: Pixmap, from start: SIMD2<Int>, step: SIMD2<Int>) {
        let line = SampleLine(image: image, start: SamplePosition.forNearest(start), step: step)
        for index in 0..<count {
            out[index] = line.pixel(at: index)
        }
    }
}

/// Evenly spaced positions in an image, each in the form that `SamplePosition` describes.
private struct SampleLine {
    private let pixels: PixelPointer
    private let width: Int
    private let lastColumn: Int
    private let lastRow: Int
    private let start: SIMD2<Int>
    private let step: SIMD2<Int>

    /// The line is of use only while `image` lives.
    init(image: Pixmap, start: SIMD2<Int>, step: SIMD2<Int>) {
        pixels = image.pixels
        width = image.width
        lastColumn = image.width - 1
        lastRow = image.height - 1
        self.start = start
        self.step = step
    }

    func x(at index: Int) -> Int { start.x &+ step.x &* index }
    func y(at index: Int) -> Int { start.y &+ step.y &* index }

    /// The one whose centre is at or before the sample.
    @inline(__always)
    func pixel(at index: Int) -> Pixel {
        let column = clamp(SamplePosition.pixel(x(at: index)), to: lastColumn)
        let row = clamp(SamplePosition.pixel(y(at: index)), to: lastRow)
        return pixels[row &* width &+ column]
    }

    /// Set when the first `count` samples are just a run of the image's own pixels.
    func wholePixels(count: Int) -> PixelPointer? {
        guard step.x == SamplePosition.onePixel, step.y == 0 else { return nil }
        guard SamplePosition.weight(start.x) == 0, SamplePosition.weight(start.y) == 0 else { return nil }

        let column = SamplePosition.pixel(start.x)
        let row = SamplePosition.pixel(start.y)
        guard row >= 0, row <= lastRow, column >= 0, column + count <= width else { return nil }
        return pixels + row * width + column
    }

    /// Of the first `count` samples, those whose four pixels are all in the image. The line is straight, so they
    /// are next to each other.
    func partClearOfEdges(count: Int) -> Range<Int> {
        var first = 0
        while first < count, !isClearOfEdges(at: first) {
            first &+= 1
        }
        var end = count
        while first < end, !isClearOfEdges(at: end &- 1) {
            end &-= 1
        }
        return first..<end
    }

    private func isClearOfEdges(at index: Int) -> Bool {
        // Without a sign, a negative number is a huge one, so one comparison checks both ends.
        let column = UInt(bitPattern: SamplePosition.pixel(x(at: index)))
        let row = UInt(bitPattern: SamplePosition.pixel(y(at: index)))
        return column < UInt(bitPattern: lastColumn) && row < UInt(bitPattern: lastRow)
    }

    /// Each sample goes to its own index in `out`. Out of line, the loop has the registers to itself.
    @inline(never)
    func sample(_ indices: Range<Int>, into out: PixelPointer) {
        var index = indices.lowerBound
        while index < indices.upperBound {
            out[index] = sample(at: index)
            index &+= 1
        }
    }

    @inline(__always)
    private func sample(at index: Int) -> Pixel {
        let x = x(at: index)
        let y = y(at: index)
        let column = SamplePosition.pixel(x)
        let row = SamplePosition.pixel(y)

        let left = clamp(column, to: lastColumn)
        let right = clamp(column &+ 1, to: lastColumn)
        let top = pixels + clamp(row, to: lastRow) &* width
        let bottom = pixels + clamp(row &+ 1, to: lastRow) &* width

        let across = SamplePosition.weight(x)
        let upper = WidePixel.mix(top[left], top[right], weight: across, outOf: SamplePosition.fullWeight)
        let lower = WidePixel.mix(bottom[left], bottom[right], weight: across, outOf: SamplePosition.fullWeight)
        return mixDown(upper, lower, weight: SamplePosition.weight(y))
    }

    @inline(__always)
    private func clamp(_ index: Int, to last: Int) -> Int {
        max(0, min(index, last))
    }

    /// A second weighing overflows 16 bits, so it is done on two channels at a time, in lanes of 32.
    @inline(__always)
    private func mixDown(_ upper: WidePixel, _ lower: WidePixel, weight: UInt64) -> Pixel {
        let laneBits: UInt64 = 16
        let evenLanes: UInt64 = 0x0000_FFFF_0000_FFFF
        let lowBytes: UInt64 = 0x0000_00FF_0000_00FF
        // The twin divides by 128 twice and rounds each time, which comes to adding 64 + 64 × 128 first.
        let rounding: UInt64 = 0x0000_2040_0000_2040

        func mixEvenLanes(_ upper: UInt64, _ lower: UInt64) -> UInt64 {
            let sum = (upper & evenLanes) &* (SamplePosition.fullWeight &- weight) &+ (lower & evenLanes) &* weight
            return (sum &+ rounding) &>> (2 * SamplePosition.weightBits) & lowBytes
        }
        let redGreen = mixEvenLanes(upper.lanes, lower.lanes)
        let blueAlpha = mixEvenLanes(upper.lanes &>> laneBits, lower.lanes &>> laneBits)
        return WidePixel(lanes: redGreen | blueAlpha &<< laneBits).pixel
    }
}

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
