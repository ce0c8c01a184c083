import Geometry
import Pixels
import Support

extension Pixmap {
    /// A smaller copy without aliasing. Its pixel (0, 0) starts at `origin` here, and each covers `step` pixels.
    package func shrunk(width: Int, height: Int, origin: Point, step: Point, kernels: Kernels = .best) throws -> Pixmap
    {
        // Averaging blocks first keeps the filter short enough for 14-bit weights.
        let block = SIMD2(Int(step.x / 4 - 0.5, within: 1...self.width), Int(step.y / 4 - 0.5, within: 1...self.height))
        let source = block == .one ? self : try averaged(over: block)
        let (origin, step) = (origin / Point(block), step / Point(block))
        let across = Filter(count: width, of: source.width, origin: origin.x, step: step.x)
        let down = Filter(count: height, of: source.height, origin: origin.y, step: step.y)
        let (result, line) = (
            try Pixmap(width: width, height: height), try Pixmap(width: source.width + across.taps, height: 1)
        )
        line.pixels.update(repeating: 0, count: line.count)
        down.weights.withUnsafeBufferPointer { weights in
            guard let weights = weights.baseAddress else { return }
            for y in 0..<height {
                let first = Int(down.starts[y])
                kernels.mixRows(
                    line.pixels, count: source.width, rows: source.row(first), stride: source.width,
                    weights: weights + y * down.taps, taps: Swift.min(down.taps, source.height - first))
                kernels.mixColumns(
                    result.row(y), count: width, row: line.pixels, starts: across.starts, weights: across.weights,
                    taps: across.taps)
            }
        }
        withExtendedLifetime((source, line)) { result.isOpaque = isOpaque }
        return result
    }

    private func averaged(over block: SIMD2<Int>) throws -> Pixmap {
        let result = try Pixmap(width: (width + block.x - 1) / block.x, height: (height + block.y - 1) / block.y)
        var sums = [SIMD4<UInt64>](repeating: .zero, count: result.width)
        for y in 0..<result.height {
            let rows = y * block.y..<Swift.min(height, (y + 1) * block.y)
            for line in rows {
                let pixels = row(line)
                for x in sums.indices {
                    var (index, end) = (x * block.x, Swift.min(width, (x + 1) * block.x))
                    while index < end {
                        var packed: UInt64 = 0
                        let stop = Swift.min(end, index + 256)
                        for index in index..<stop { packed &+= spread(pixels[index]) }
                        sums[x] &+= SIMD4(packed & 0xFFFF, packed >> 32 & 0xFFFF, packed >> 16 & 0xFFFF, packed >> 48)
                        index = stop
                    }
                }
            }
            for x in sums.indices {
                let count = UInt64(rows.count * Swift.min(block.x, width - x * block.x))
                let mean = (sums[x] &+ count / 2) / count
                result.row(y)[x] = Pixel(truncatingIfNeeded: mean.x | mean.y << 8 | mean.z << 16 | mean.w << 24)
                sums[x] = .zero
            }
        }
        return result
    }
}

/// Catmull-Rom weights along one axis, widened by the step. Each output's weights sum to exactly 1.
private struct Filter {
    var starts: [Int32] = []
    var weights: [Int16] = []
    let taps: Int

    init(count: Int, of available: Int, origin: Double, step: Double) {
        let width = step.clamped(1, 16)
        taps = (Int((4 * width).rounded(.up)) + 1) & ~1
        var shape = [Double](repeating: 0, count: taps)
        for index in 0..<count {
            let centre = (origin + (Double(index) + 0.5) * step - 0.5).clamped(0, Double(available - 1))
            let first = max(0, Int((centre - 2 * width).rounded(.down)) + 1)
            for tap in 0..<taps {
                let x = abs(Double(first + tap) - centre) / width
                shape[tap] =
                    first + tap >= available || x >= 2
                    ? 0 : x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((2.5 - 0.5 * x) * x - 4) * x + 2
            }
            var (total, running, given) = (shape.reduce(0, +), 0.0, 0)
            for part in shape {
                running += part
                let due = Int(running / total * 16384 + 16384.5) - 16384
                weights.append(Int16(clamping: due - given))
                given = due
            }
            starts.append(Int32(first))
        }
    }
}
