/// An outline for a shape, or to clip a picture.
@nonexhaustive public enum Frame: String, Sendable, CaseIterable {
    /// The largest circle that fits.
    case circle
    /// The whole rectangle.
    case rectangle
    /// The rectangle with round corners, of radius 25 unless one is given.
    case roundedRectangle
    /// A heart.
    case heart
    /// Two arcs that meet at the left and right.
    case lens
    /// An arrow band pointing right.
    case chevron
    /// A half circle over a point.
    case cone
    /// A cloud.
    case cloud
    /// The midpoints of the edges, joined.
    case diamond
    /// A regular hexagon with a corner pointing right.
    case hexagon
    /// A regular octagon with a corner pointing right.
    case octagon
    /// The ellipse that touches all four edges.
    case ellipse
}
