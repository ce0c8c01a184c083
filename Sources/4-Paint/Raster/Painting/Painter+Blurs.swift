import CardPressGeometry
import CardPressPixels
import CardPressSupport

extension Painter {
    /// The shadow's pixels over `area`, and the map from the canvas to them.
    func shadow(of items: [DrawItem], deviation: Double, color: Pixel, over area: PixelRect) throws -> MappedPixmap {
        let grid = BlurGrid(deviation: deviation, over: area)
        let shadow = try pixmap(of: items.silhouettes(mappedBy: grid.map), on: grid)

        let pixels = shadow.pixels
        var alphas = try [UInt8](unsafeUninitializedCapacity: shadow.count) { alphas, count in
            try shadow.forEachIndex { alphas[$0] = UInt8(truncatingIfNeeded: pixels[$0].alphaChannel) }
            count = shadow.count
        }
        grid.blur.apply(to: &alphas, width: shadow.width)
        try alphas.withUnsafeBufferPointer { alphas in
            try shadow.forEachIndex { pixels[$0] = color.scaled(by: UInt32(alphas[$0])) }
        }
        return MappedPixmap(pixmap: shadow, map: grid.map)
    }

    /// The blurred items' pixels over `area`, and the map from the canvas to them.
    func blur(of items: [DrawItem], deviation: Double, over area: PixelRect) throws -> MappedPixmap {
        let grid = BlurGrid(deviation: deviation, over: area)
        let picture = try pixmap(of: items.mapped(by: grid.map), on: grid)
        try grid.blur.apply(to: picture)
        try Cancellation.check()
        return MappedPixmap(pixmap: picture, map: grid.map)
    }

    private func pixmap(of items: [DrawItem], on grid: BlurGrid) throws -> Pixmap {
        try pixmap(of: DrawList(canvas: grid.canvas, background: 0, items: items), jobs: 1)
    }
}

extension Pixmap {
    /// Of each pixel in turn. It throws before a row if the work has been cancelled.
    fileprivate func forEachIndex(_ body: (Int) -> Void) throws {
        for y in 0..<height {
            try Cancellation.check()
            for index in y * width..<(y + 1) * width {
                body(index)
            }
        }
    }
}

/// The pixels on which something is painted to be blurred. A wide blur is made small and then enlarged, so the wider
/// it is, the less time and memory it takes.
struct BlurGrid {
    /// It is never made so small that its deviation falls below this many pixels.
    private static let leastReducedDeviation = 2.5

    let blur: Blur
    let canvas: PixelRect
    /// From the card's canvas to this one.
    let map: Affine

    /// How many of the card's pixels one of the grid's spans.
    static func reduction(for deviation: Double) -> Double {
        max(1, (deviation / leastReducedDeviation).rounded(.down))
    }

    /// `area` is the part of the card's canvas that is wanted.
    init(deviation: Double, over area: PixelRect) {
        let reduction = Self.reduction(for: deviation)
        blur = Blur(deviation: deviation / reduction)

        // The blur is wrong within its radius of the edge, and sampling reads one pixel more.
        let margin = Double(blur.radius + 1)
        map = Affine(scale: Point(repeating: 1 / reduction), translation: margin - area.rect.low / reduction)
        canvas = PixelRect(around: Rect(high: area.rect.size / reduction + 2 * margin))
    }
}

/// A Gaussian blur of 8-bit channels, with nothing beyond its edges.
struct Blur {
    /// Beyond this many standard deviations, a Gaussian is too faint for 8 bits.
    static let radiusInDeviations = 3.0

    /// Weights are fixed point with this many fraction bits, so a weighted sum of bytes fits in 16.
    private static let weightBits: UInt16 = 8
    private static let fullWeight: UInt16 = 256
    /// It keeps a deviation of 0 from dividing by 0.
    private static let leastVariance = 0.01
    /// So many sums are worked on at a time, which keeps them in the processor's fastest cache.
    private static let chunkSize = 2048

    /// From the centre outward; with their mirror images they sum to `fullWeight`.
    private let weights: [UInt16]

    /// `deviation` is at most a few pixels: wider blurs are done on a smaller picture.
    init(deviation: Double) {
        let radius = Int(deviation * Self.radiusInDeviations + 0.5)
        let variance = max(Self.leastVariance, deviation * deviation)
        let shape = (0...radius).map { distance in
            Self.decay(Double(distance * distance) / (2 * variance))
        }
        weights = Self.weights(inProportionTo: shape)
    }

    /// (1 - x/n)^n with n = 1024 stands in for exp(-x), which differs between processors in its last digit.
    private static func decay(_ x: Double) -> Double {
        let squarings = 10
        var value = 1 - x / Double(1 << squarings)
        for _ in 0..<squarings {
            value *= value
        }
        return value
    }

    /// The running total is rounded from the outside in, and the centre takes what is left, so the sum is exact.
    private static func weights(inProportionTo shape: [Double]) -> [UInt16] {
        let total = 2 * shape.reduce(0, +) - shape[0]
        var weights = [UInt16](repeating: 0, count: shape.count)
        var runningTotal = 0.0
        var given: UInt16 = 0

        for distance in shape.indices.dropFirst().reversed() {
            runningTotal += shape[distance]
            let due = UInt16(runningTotal / total * Double(fullWeight) + 0.5)
            weights[distance] = due - given
            given = due
        }
        weights[0] = fullWeight - 2 * given
        return weights
    }

    /// How many pixels a value spreads to on each side.
    var radius: Int { weights.count - 1 }

    /// Blurs rows of `width` values across and then down. It is right only at least `radius` from the edges.
    func apply(to values: inout [UInt8], width: Int) {
        var scratch = values
        values.withUnsafeMutableBufferPointer { values in
            scratch.withUnsafeMutableBufferPointer { scratch in
                blur(values, into: scratch, neighbourDistance: 1)
                blur(scratch, into: values, neighbourDistance: width)
            }
        }
    }

    /// The same for all four channels. They get the same weights, so no colour comes to exceed its alpha.
    func apply(to picture: Pixmap) throws {
        let copy = try Pixmap(width: picture.width, height: picture.height)
        // The first pass writes all of the copy but its two ends.
        let ends = min(radius, picture.count)
        copy.pixels.update(from: picture.pixels, count: ends)
        (copy.pixels + picture.count - ends).update(from: picture.pixels + picture.count - ends, count: ends)

        withExtendedLifetime(copy) {
            let values = UnsafeMutableBufferPointer(start: picture.bytes, count: picture.byteCount)
            let scratch = UnsafeMutableBufferPointer(start: copy.bytes, count: picture.byteCount)
            blur(values, into: scratch, neighbourDistance: Pixmap.bytesPerPixel)
            blur(scratch, into: values, neighbourDistance: picture.width * Pixmap.bytesPerPixel)
        }
    }

    /// One pass, which treats all the rows as one long line, and leaves both ends of `values` as they are.
    /// If it is cancelled it stops early, so its caller must check that before it keeps the result.
    private func blur(
        _ original: UnsafeMutableBufferPointer<UInt8>,
        into values: UnsafeMutableBufferPointer<UInt8>,
        neighbourDistance: Int
    ) {
        let margin = radius * neighbourDistance
        let end = values.count - margin
        var sums = [UInt16](repeating: 0, count: Self.chunkSize)

        sums.withUnsafeMutableBufferPointer { sums in
            for start in stride(from: margin, to: end, by: Self.chunkSize) {
                guard !Cancellation.isRequested else { return }
                let chunk = start..<min(end, start + Self.chunkSize)
                blur(chunk, of: .init(original), into: values, neighbourDistance: neighbourDistance, sums: sums)
            }
        }
    }

    /// Each weight is applied to the whole chunk in turn, so that the inner loops can be vectorized.
    private func blur(
        _ chunk: Range<Int>,
        of original: UnsafeBufferPointer<UInt8>,
        into values: UnsafeMutableBufferPointer<UInt8>,
        neighbourDistance: Int,
        sums: UnsafeMutableBufferPointer<UInt16>
    ) {
        // Starting from a half makes the final shift round.
        sums.update(repeating: Self.fullWeight / 2)
        for offset in -radius...radius {
            let weight = weights[abs(offset)]
            let first = chunk.lowerBound + offset * neighbourDistance
            for index in 0..<chunk.count {
                sums[index] &+= UInt16(original[first &+ index]) &* weight
            }
        }
        for index in 0..<chunk.count {
            values[chunk.lowerBound &+ index] = UInt8(truncatingIfNeeded: sums[index] &>> Self.weightBits)
        }
    }
}
