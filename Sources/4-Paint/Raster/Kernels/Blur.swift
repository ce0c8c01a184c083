/// A Gaussian blur of one 8-bit channel, with nothing beyond its edges.
struct Blur {
    /// From the centre outward; with their mirror images they sum to 256.
    private let weights: [UInt16]

    /// `deviation` is at most a few pixels: wider blurs are done on a smaller picture.
    init(deviation: Double) {
        // (1 - x/n)^n stands in for exp(-x), which differs between processors in its last digit.
        let shape = (0...Int(deviation * 3 + 0.5)).map { distance in
            let x = Double(distance * distance) / (2 * max(0.01, deviation * deviation))
            return (0..<10).reduce(1 - x / 1024) { value, _ in value * value }
        }
        let total = 2 * shape.reduce(0, +) - shape[0]
        var (weights, running, given) = ([UInt16](repeating: 0, count: shape.count), 0.0, UInt16(0))
        for distance in shape.indices.dropFirst().reversed() {
            running += shape[distance]
            weights[distance] = UInt16(running / total * 256 + 0.5) - given
            given += weights[distance]
        }
        weights[0] = 256 - 2 * given
        self.weights = weights
    }

    var reach: Int { weights.count - 1 }

    /// Right only for values at least `reach` from the edges.
    func apply(to values: inout [UInt8], width: Int) {
        for stride in [1, width] where values.count > 2 * reach * stride {
            let source = values
            var sums = [UInt16](repeating: 0, count: 2048)
            source.withUnsafeBufferPointer { source in
                values.withUnsafeMutableBufferPointer { values in
                    sums.withUnsafeMutableBufferPointer { sums in
                        let end = source.count - reach * stride
                        for start in Swift.stride(from: reach * stride, to: end, by: sums.count) {
                            let count = min(sums.count, end - start)
                            sums.update(repeating: 128)
                            for distance in -reach...reach {
                                let (weight, from) = (weights[abs(distance)], start + distance * stride)
                                for index in 0..<count { sums[index] &+= UInt16(source[from &+ index]) &* weight }
                            }
                            for index in 0..<count {
                                values[start &+ index] = UInt8(truncatingIfNeeded: sums[index] &>> 8)
                            }
                        }
                    }
                }
            }
        }
    }
}
