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
