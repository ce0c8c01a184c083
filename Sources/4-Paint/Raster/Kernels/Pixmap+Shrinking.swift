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
