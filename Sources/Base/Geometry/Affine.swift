import Support

package typealias Point = SIMD2<Double>

/// A linear map followed by a translation.
package struct Affine: Sendable, Equatable {
    /// Where the unit vectors go.
    package var xAxis: Point
    package var yAxis: Point
    package var translation: Point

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
        self.init(xAxis: unit, yAxis: Point(-unit.y, unit.x), translation: translation)
    }

    /// Cosine and sine by series: exact at quarter turns, and the same on every processor, which libm's are not.
    package static func direction(degrees: Double) -> Point {
        let turn = degrees.isFinite ? degrees.truncatingRemainder(dividingBy: 360) : 0
        let quarters = (turn / 90).rounded()
        let x = (turn - quarters * 90) * .pi / 180
        var (cosine, sine) = (1.0, 1.0)
        for n in stride(from: 18.0, to: 0, by: -2) {
            cosine = 1 - cosine * x * x / (n * (n - 1))
            sine = 1 - sine * x * x / (n * (n + 1))
        }
        return (0..<Int(quarters) & 3).reduce(Point(cosine, sine * x)) { unit, _ in Point(0 - unit.y, unit.x) }
    }

    package func callAsFunction(_ point: Point) -> Point { xAxis * point.x + yAxis * point.y + translation }

    /// `inner` first, then `outer`.
    package static func * (outer: Affine, inner: Affine) -> Affine {
        let linear = Affine(xAxis: outer.xAxis, yAxis: outer.yAxis)
        return Affine(xAxis: linear(inner.xAxis), yAxis: linear(inner.yAxis), translation: outer(inner.translation))
    }

    /// Not finite when the map collapses an axis.
    package var inverse: Affine {
        let area = xAxis.x * yAxis.y - xAxis.y * yAxis.x
        let linear = Affine(xAxis: Point(yAxis.y, -xAxis.y) / area, yAxis: Point(-yAxis.x, xAxis.x) / area)
        return Affine(xAxis: linear.xAxis, yAxis: linear.yAxis, translation: -linear(translation))
    }

    /// How much each axis is stretched.
    package var scale: Point { Point((xAxis * xAxis).sum(), (yAxis * yAxis).sum()).squareRoot() }

    package var keepsAxes: Bool { (xAxis.y == 0 && yAxis.x == 0) || (xAxis.x == 0 && yAxis.y == 0) }
}

extension Digest.Builder {
    package mutating func add(_ point: Point) {
        add(point.x)
        add(point.y)
    }

    package mutating func add(_ map: Affine) {
        add(map.xAxis)
        add(map.yAxis)
        add(map.translation)
    }
}
