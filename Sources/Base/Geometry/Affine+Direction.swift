extension Affine {
    /// CSS's units of angle. A number with none is in degrees.
    package static let degreesPerUnit: [String: Double] = ["": 1, "deg": 1, "grad": 0.9, "rad": 180 / .pi, "turn": 360]
    /// Within an eighth of a turn, terms beyond this power are too small for a `Double` to hold.
    private static let highestPower = 18.0

    /// The unit vector at an angle clockwise from the x axis, which is its cosine and sine.
    ///
    /// They come from a series, so they are exact at quarter turns and the same on every processor, which libm's are
    /// not. An angle that is not finite counts as 0.
    package static func direction(degrees: Double) -> Point {
        let turn = degrees.isFinite ? degrees.truncatingRemainder(dividingBy: 360) : 0
        let quarters = (turn / 90).rounded()
        let radians = (turn - quarters * 90) * .pi / 180

        // Masking the count also turns a negative one into the equal clockwise one.
        let clockwiseQuarters = Int(quarters) & 3
        var unit = direction(smallAngle: radians)
        for _ in 0..<clockwiseQuarters {
            // Subtracting gives 0 where negating would give -0, which has another digest.
            unit = Point(0 - unit.y, unit.x)
        }
        return unit
    }

    /// The Taylor series of cosine and sine, by Horner's rule. `x` is in radians.
    private static func direction(smallAngle x: Double) -> Point {
        var cosine = 1.0
        var sineOverX = 1.0
        for power in stride(from: highestPower, to: 0, by: -2) {
            cosine = 1 - cosine * x * x / (power * (power - 1))
            sineOverX = 1 - sineOverX * x * x / (power * (power + 1))
        }
        return Point(cosine, sineOverX * x)
    }
}
