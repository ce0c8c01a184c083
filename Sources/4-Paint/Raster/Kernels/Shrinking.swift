internal import CardPressCKernels
import CardPressGeometry
import CardPressPixels
import CardPressSupport

extension Pixmap {
    /// Averaging leaves the filter at least this much of the shrinking, which hides the edges of the blocks.
    private static let leastFilteredStep = 4.0

    /// A smaller copy without aliasing. Its pixel (0, 0) starts at `origin` here, and each covers `step` pixels.
    package func shrunk(
        width: Int,
        height: Int,
        origin: Point,
        step: Point,
        kernels: Kernels = .best
    ) throws -> Pixmap {
        // Averaging blocks first keeps the filter short enough for 14-bit weights.
        let block = SIMD2(Self.blockSide(step: step.x, in: self.width), Self.blockSide(step: step.y, in: self.height))
        let source = block == .one ? self : try averaged(over: block)

        let result = try Pixmap(width: width, height: height)
        try source.filter(into: result, origin: origin / Point(block), step: step / Point(block), kernels: kernels)
        result.isOpaque = isOpaque
        return result
    }

    private static func blockSide(step: Double, in side: Int) -> Int {
        // Taking a half off turns rounding to the nearest into rounding down.
        Int(step / leastFilteredStep - 0.5, within: 1...side)
    }

    /// Each row of the result is mixed from rows of this pixmap, and then narrowed.
    private func filter(into result: Pixmap, origin: Point, step: Point, kernels: Kernels) throws {
        let across = ShrinkFilter(count: result.width, sourceCount: width, origin: origin.x, step: step.x)
        let weightsByVector = across.weightsByVector
        let down = ShrinkFilter(count: result.height, sourceCount: height, origin: origin.y, step: step.y)

        // The last outputs have taps beyond the row's end, which are read although they weigh nothing.
        let wideRow = try Pixmap(width: width + across.taps, height: 1)
        defer { withExtendedLifetime(wideRow) {} }
        wideRow.pixels.update(repeating: 0, count: wideRow.count)

        try down.weights.withUnsafeBufferPointer { buffer in
            guard let downWeights = buffer.baseAddress else { return }
            for y in 0..<result.height {
                try Cancellation.check()
                let firstRow = Int(down.starts[y])
                kernels.mixRows(
                    wideRow.pixels,
                    count: width,
                    rows: row(firstRow),
                    stride: width,
                    weights: downWeights + y * down.taps,
                    taps: min(down.taps, height - firstRow))
                kernels.mixColumns(
                    result.row(y),
                    count: result.width,
                    row: wideRow.pixels,
                    starts: across.starts,
                    weights: across.weights,
                    weightsByVector: weightsByVector,
                    taps: across.taps)
            }
        }
    }

    /// One pixel for each block. Those at the right and the bottom may be smaller than the rest.
    private func averaged(over block: SIMD2<Int>) throws -> Pixmap {
        let result = try Pixmap(width: (width + block.x - 1) / block.x, height: (height + block.y - 1) / block.y)
        var sums = [SIMD4<UInt64>](repeating: .zero, count: result.width)

        for y in 0..<result.height {
            try Cancellation.check()
            let rows = y * block.y..<min(height, (y + 1) * block.y)
            for sourceY in rows {
                Self.add(row(sourceY), count: width, blockWidth: block.x, to: &sums)
            }

            let out = result.row(y)
            for x in sums.indices {
                let blockWidth = min(block.x, width - x * block.x)
                out[x] = Self.mean(of: sums[x], count: UInt64(rows.count * blockWidth))
                sums[x] = .zero
            }
        }
        return result
    }

    /// Adds each pixel of a row to the sum of its block.
    private static func add(_ row: PixelPointer, count: Int, blockWidth: Int, to sums: inout [SIMD4<UInt64>]) {
        var column = 0
        for block in sums.indices {
            let blockEnd = min(count, column &+ blockWidth)
            while column < blockEnd {
                // A wide pixel holds only so many pixels, so a wider block is added in parts.
                let partEnd = min(blockEnd, column &+ WidePixel.fullWeight)
                var part = WidePixel.zero
                for index in column..<partEnd {
                    part.add(row[index])
                }
                sums[block] &+= part.channels
                column = partEnd
            }
        }
    }

    private static func mean(of sum: SIMD4<UInt64>, count: UInt64) -> Pixel {
        let mean = SIMD4<UInt32>(truncatingIfNeeded: (sum &+ count / 2) / count)
        return Pixel(red: mean.x, green: mean.y, blue: mean.z, alpha: mean.w)
    }
}

/// Catmull-Rom weights along one axis, widened by the step. Each output's weights sum to exactly `fullWeight`.
private struct ShrinkFilter {
    /// Weights are fixed point with this many fraction bits, which leaves 16 bits room for a sign and an overshoot.
    static let weightBits = 14
    static let fullWeight = 1 << 14

    /// How far the curve reaches on each side before it is widened.
    private static let radius = 2.0
    /// Widened further, its weights would be too small to tell apart.
    private static let mostWidening = 16.0

    /// How many source pixels each output takes. It is even, because the kernels take them in pairs.
    let taps: Int
    /// For each output, the first of its source pixels.
    private(set) var starts: [Int32] = []
    /// `taps` for each output, one output after another. Those beyond the source's end are 0.
    private(set) var weights: [Int16] = []

    /// The first of `count` outputs starts at `origin` in the source, and each covers `step` of its pixels.
    init(count: Int, sourceCount: Int, origin: Double, step: Double) {
        let widening = step.clamped(1, Self.mostWidening)
        let span = Int((2 * Self.radius * widening).rounded(.up))
        taps = span + span % 2

        var shape = [Double](repeating: 0, count: taps)
        for index in 0..<count {
            // Whole numbers are the centres of source pixels here.
            let centre = (origin + (Double(index) + 0.5) * step - 0.5).clamped(0, Double(sourceCount - 1))
            let first = max(0, Int((centre - Self.radius * widening).rounded(.down)) + 1)
            for tap in 0..<taps {
                let distance = abs(Double(first + tap) - centre) / widening
                shape[tap] = first + tap < sourceCount ? Self.catmullRom(distance) : 0
            }
            starts.append(Int32(first))
            addWeights(inProportionTo: shape)
        }
    }

    /// For each whole vector of outputs, the first two weights of every output, then the next two, and so on.
    var weightsByVector: [Int16] {
        var ordered: [Int16] = []
        ordered.reserveCapacity(weights.count)
        for first in stride(from: 0, through: starts.count - Kernels.vectorPixels, by: Kernels.vectorPixels) {
            for tap in stride(from: 0, to: taps, by: 2) {
                for output in first..<first + Kernels.vectorPixels {
                    ordered.append(weights[output * taps + tap])
                    ordered.append(weights[output * taps + tap + 1])
                }
            }
        }
        return ordered
    }

    private static func catmullRom(_ x: Double) -> Double {
        if x >= radius { return 0 }
        if x < 1 { return (1.5 * x - 2.5) * x * x + 1 }
        return ((2.5 - 0.5 * x) * x - 4) * x + 2
    }

    /// The running total is rounded, and not each weight, so that rounding errors do not add up.
    private mutating func addWeights(inProportionTo shape: [Double]) {
        let total = shape.reduce(0, +)
        let full = Double(Self.fullWeight)
        var runningTotal = 0.0
        var given = 0

        for part in shape {
            runningTotal += part
            // The running total can dip below 0, so it is raised while its fraction is cut off.
            let due = Int(runningTotal / total * full + (full + 0.5)) - Self.fullWeight
            weights.append(Int16(clamping: due - given))
            given = due
        }
    }
}

/// The two passes of a `ShrinkFilter`. A tap is one weight, with the pixel that it applies to.
extension Kernels {
    /// Each pixel is a weighted sum of those in its column in `taps` rows, which lie `stride` pixels apart.
    /// If `taps` is odd, a 0 must follow the weights.
    fileprivate func mixRows(
        _ out: PixelPointer,
        count: Int,
        rows: PixelPointer,
        stride: Int,
        weights: UnsafePointer<Int16>,
        taps: Int
    ) {
        let done = usesAVX2 ? cp_mix_rows(out, count, rows, stride, weights, taps) : 0
        for index in done..<count {
            out[index] = WeightedSum(of: rows + index, stride: stride, weights: weights, taps: taps).pixel
        }
    }

    /// Each pixel is a weighted sum of an even number of neighbours in `row`, with no channel above its alpha.
    /// Each has its own start in `row` and its own `taps` weights.
    fileprivate func mixColumns(
        _ out: PixelPointer,
        count: Int,
        row: PixelPointer,
        starts: UnsafePointer<Int32>,
        weights: UnsafePointer<Int16>,
        weightsByVector: UnsafePointer<Int16>,
        taps: Int
    ) {
        let done = usesAVX2 ? cp_mix_columns(out, count, row, starts, weightsByVector, taps) : 0
        for index in done..<count {
            let first = row + Int(starts[index])
            let sum = WeightedSum(of: first, stride: 1, weights: weights + index &* taps, taps: taps)
            out[index] = sum.pixelWithinAlpha
        }
    }
}

/// The channels of some pixels, each times its weight. Weights may be negative, so a sum can leave the range of a byte.
private struct WeightedSum {
    /// Starting from a half makes the final shift round.
    private static var half: Int { ShrinkFilter.fullWeight / 2 }

    private var red = half
    private var green = half
    private var blue = half
    private var alpha = half

    @inline(__always)
    init(of pixels: PixelPointer, stride: Int, weights: UnsafePointer<Int16>, taps: Int) {
        var tap = 0
        while tap < taps {
            let pixel = pixels[tap &* stride]
            let weight = Int(weights[tap])
            red &+= Int(pixel.redChannel) &* weight
            green &+= Int(pixel.greenChannel) &* weight
            blue &+= Int(pixel.blueChannel) &* weight
            alpha &+= Int(pixel.alphaChannel) &* weight
            tap &+= 1
        }
    }

    @inline(__always)
    var pixel: Pixel { pixel(colorsAtMost: 255) }

    /// A proper premultiplied pixel.
    @inline(__always)
    var pixelWithinAlpha: Pixel { pixel(colorsAtMost: Int(channel(alpha, atMost: 255))) }

    @inline(__always)
    private func pixel(colorsAtMost limit: Int) -> Pixel {
        Pixel(
            red: channel(red, atMost: limit),
            green: channel(green, atMost: limit),
            blue: channel(blue, atMost: limit),
            alpha: channel(alpha, atMost: 255))
    }

    @inline(__always)
    private func channel(_ sum: Int, atMost limit: Int) -> UInt32 {
        UInt32(truncatingIfNeeded: max(0, min(sum &>> ShrinkFilter.weightBits, limit)))
    }
}
