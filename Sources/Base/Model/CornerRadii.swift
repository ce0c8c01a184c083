/// How round each corner of a rectangle is.
public struct CornerRadii: Sendable, Equatable {
    /// The radius at the top left.
    public var topLeft: Length
    /// The radius at the top right.
    public var topRight: Length
    /// The radius at the bottom right.
    public var bottomRight: Length
    /// The radius at the bottom left.
    public var bottomLeft: Length

    /// Makes radii corner by corner.
    public init(topLeft: Length = 0, topRight: Length = 0, bottomRight: Length = 0, bottomLeft: Length = 0) {
        self.topLeft = topLeft
        self.topRight = topRight
        self.bottomRight = bottomRight
        self.bottomLeft = bottomLeft
    }

    /// The same at all corners.
    public init(_ radius: Length) {
        self.init(topLeft: radius, topRight: radius, bottomRight: radius, bottomLeft: radius)
    }

    /// From the top left.
    package var clockwise: [Length] { [topLeft, topRight, bottomRight, bottomLeft] }
}
