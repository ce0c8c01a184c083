import CardPressGeometry

/// The room that a picture takes in a line. Its measures are in ems, an em being the size of the text around it.
struct InlinePicture {
    /// Its width over its height.
    let aspect: Double
    let height: Double

    /// The gap on either side.
    private static let sideBearing = 0.05
    /// The ascent of a picture one em high. This centres it on the middle of a capital letter.
    private static let usualAscent = 0.85

    var advance: Double { aspect * height + 2 * Self.sideBearing }
    /// How far its top is above the baseline. Its centre is in the same place at any height.
    var ascent: Double { Self.usualAscent + (height - 1) / 2 }
    /// How far its bottom is below the baseline.
    var descent: Double { height - ascent }
    /// Whether its line must make room for it.
    var isTall: Bool { height > 1 }

    /// `origin` is on the baseline, where its advance starts.
    func frame(at origin: Point, em: Double) -> Rect {
        return Rect(
            corner: Point(origin.x + Self.sideBearing * em, origin.y - ascent * em),
            size: Point(aspect * height, height) * em)
    }
}
