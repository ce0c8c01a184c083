import Geometry

/// The room that a picture takes in a line. It is one em high, an em being the size of the text around it.
struct InlinePicture {
    /// Its width over its height.
    let aspect: Double

    /// The gap on either side, in ems.
    private static let sideBearing = 0.05
    /// How far its top is above the baseline, in ems. This centres it on the middle of a capital letter.
    private static let ascent = 0.85

    /// In ems.
    var advance: Double { aspect + 2 * Self.sideBearing }

    /// `origin` is on the baseline, where its advance starts.
    func frame(at origin: Point, em: Double) -> Rect {
        let corner = Point(origin.x + Self.sideBearing * em, origin.y - Self.ascent * em)
        return Rect(low: corner, high: corner + Point(aspect, 1) * em)
    }
}
