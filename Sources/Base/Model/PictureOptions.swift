/// Which side of a card.
public enum Side: String, Sendable, CaseIterable {
    /// The card itself.
    case front
    /// Its `back`.
    case back
}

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

/// How hard to work on a PNG file. Its pixels are the same each way.
@nonexhaustive public enum PNGCompression: String, Sendable, CaseIterable {
    /// For most uses. Cards share the work on the rows that they have in common.
    case fast
    /// For pictures that will be served or committed. It takes a few times as long, and cards still share work.
    case balanced
    /// The whole picture at once, which takes many times as long.
    case small
}
