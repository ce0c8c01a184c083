import CardPressSupport

/// A position, a size or a direction, with x to the right and y down.
package typealias Point = SIMD2<Double>

extension Point {
    /// The same vector after a clockwise quarter turn.
    package var perpendicular: Point { Point(-y, x) }

    package var length: Double { dot(self).squareRoot() }

    package func dot(_ other: Point) -> Double { (self * other).sum() }

    /// Positive if `other` lies less than half a turn clockwise of this.
    package func cross(_ other: Point) -> Double { x * other.y - y * other.x }
}

extension Point: Digestible {
    @usableFromInline package func add(to digest: inout Digest.Builder) {
        digest.add(x)
        digest.add(y)
    }
}
