import CardPressSupport

/// A linear map followed by a translation.
package struct Affine: Sendable, Equatable {
    /// Where the unit vector along x goes.
    package var xAxis: Point
    /// Where the unit vector along y goes.
    package var yAxis: Point
    package var translation: Point

    /// With no arguments, the map that moves nothing.
    package init(xAxis: Point = [1, 0], yAxis: Point = [0, 1], translation: Point = .zero) {
        self.xAxis = xAxis
        self.yAxis = yAxis
        self.translation = translation
    }

    package init(scale: Point, translation: Point = .zero) {
        self.init(xAxis: Point(scale.x, 0), yAxis: Point(0, scale.y), translation: translation)
    }

    /// A clockwise turn, with y down.
    package init(degrees: Double, translation: Point = .zero) {
        let unit = Self.direction(degrees: degrees)
        self.init(xAxis: unit, yAxis: unit.perpendicular, translation: translation)
    }

    package func callAsFunction(_ point: Point) -> Point {
        xAxis * point.x + yAxis * point.y + translation
    }

    /// `inner` first, then `outer`.
    package static func * (outer: Affine, inner: Affine) -> Affine {
        let linear = Affine(xAxis: outer.xAxis, yAxis: outer.yAxis)
        return Affine(xAxis: linear(inner.xAxis), yAxis: linear(inner.yAxis), translation: outer(inner.translation))
    }

    /// It is not finite when the map collapses an axis.
    package var inverse: Affine {
        let determinant = xAxis.x * yAxis.y - xAxis.y * yAxis.x
        let linear = Affine(
            xAxis: Point(yAxis.y, -xAxis.y) / determinant,
            yAxis: Point(-yAxis.x, xAxis.x) / determinant)
        return Affine(xAxis: linear.xAxis, yAxis: linear.yAxis, translation: -linear(translation))
    }

    /// How much each axis is stretched.
    package var scale: Point { Point(xAxis.length, yAxis.length) }

    /// Whether a rectangle along the axes stays along them, as it does under flips and quarter turns.
    package var keepsAxes: Bool {
        let isUpright = xAxis.y == 0 && yAxis.x == 0
        let isSideways = xAxis.x == 0 && yAxis.y == 0
        return isUpright || isSideways
    }
}

extension Affine: Digestible {
    package func add(to digest: inout Digest.Builder) {
        digest.add(xAxis)
        digest.add(yAxis)
        digest.add(translation)
    }
}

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
