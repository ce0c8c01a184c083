/// An outline that has a name.
@nonexhaustive public enum Shape: String, Sendable, CaseIterable {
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
    /// It runs across the middle of the box, in the element's border; without one, in 2 px of its colour.
    case line
    /// A regular star with a point upwards.
    case star
    /// A regular polygon with a corner upwards.
    case polygon

    /// Those that a `Frame` can be.
    package static let frames: [Shape] = allCases.filter { ![.line, .star, .polygon].contains($0) }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// The outline of a card or a panel, or one that clips a picture.
@nonexhaustive public enum Frame: Sendable, Equatable {
    /// Any but a line, a star or a polygon.
    case shape(Shape)
    case path(VectorPath)

    public static let circle: Frame = .shape(.circle)
    public static let rectangle: Frame = .shape(.rectangle)
    public static let roundedRectangle: Frame = .shape(.roundedRectangle)
    public static let heart: Frame = .shape(.heart)
    public static let lens: Frame = .shape(.lens)
    public static let chevron: Frame = .shape(.chevron)
    public static let cone: Frame = .shape(.cone)
    public static let cloud: Frame = .shape(.cloud)
    public static let diamond: Frame = .shape(.diamond)
    public static let hexagon: Frame = .shape(.hexagon)
    public static let octagon: Frame = .shape(.octagon)
    public static let ellipse: Frame = .shape(.ellipse)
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
