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
