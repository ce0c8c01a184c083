import CardPressSupport

/// Catmull-Rom weights along one axis, widened by the step. Each output's weights sum to exactly `fullWeight`.
struct ShrinkFilter {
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
