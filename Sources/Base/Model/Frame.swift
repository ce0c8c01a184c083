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

/// An outline in SVG's path data. Its bounds are stretched to the box that it is used in.
public struct VectorPath: Sendable, Equatable {
    /// Which points are inside an outline that crosses itself, or has several contours.
    @nonexhaustive public enum FillRule: String, Sendable, CaseIterable {
        /// Those that the contours wind round. A hole runs the other way than what is around it.
        case nonzero
        /// Those inside an odd number of contours.
        case evenOdd = "evenodd"
    }

    /// As in the `d` attribute: `M0 0 L10 0 L5 8 Z`.
    public var data: String
    /// What is inside it.
    public var fillRule: FillRule

    /// Makes a path. Mistakes in the data are reported when the card is drawn.
    public init(_ data: String, fillRule: FillRule = .nonzero) {
        self.data = data
        self.fillRule = fillRule
    }
}
