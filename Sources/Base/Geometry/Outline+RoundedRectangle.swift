extension Outline {
    /// Quarters of a circle are counted clockwise from its right.
    private static let topLeftQuarter = 2

    /// A rectangle with round corners, whose radius is at most half its shorter side.
    package static func rectangle(_ rect: Rect, cornerRadius: Double) -> Outline {
        let radius = min(rect.size.min() / 2, cornerRadius)
        guard radius > 0 else { return Outline(rect) }
        var path = Path()
        for (quarter, centre) in zip(topLeftQuarter..., rect.grown(by: -radius).corners) {
            path.arc(around: centre, radii: Point(repeating: radius), quarters: quarter..<quarter + 1)
        }
        return Outline(path)
    }
}
