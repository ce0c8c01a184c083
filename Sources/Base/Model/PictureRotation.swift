/// How far a finished picture is turned clockwise. The raw values are the degrees.
@nonexhaustive public enum PictureRotation: Int, Sendable, CaseIterable {
    /// As the card was laid out.
    case upright = 0
    /// The card's top lies to the right.
    case right = 90
    /// The card's top lies at the bottom.
    case upsideDown = 180
    /// The card's top lies to the left.
    case left = 270

    /// Whether width and height change places.
    package var isSideways: Bool { self == .right || self == .left }
}
