/// The room between the edges of a box and what is inside it.
public struct Padding: Sendable, Equatable {
    /// Above the content.
    public var top: Length
    /// To its right.
    public var right: Length
    /// Below it.
    public var bottom: Length
    /// To its left.
    public var left: Length

    /// Makes a padding side by side.
    public init(top: Length = 0, right: Length = 0, bottom: Length = 0, left: Length = 0) {
        self.top = top
        self.right = right
        self.bottom = bottom
        self.left = left
    }

    /// `x` is left and right, and `y` above and below.
    public init(x: Length, y: Length) {
        self.init(top: y, right: x, bottom: y, left: x)
    }

    /// The same on all sides.
    public init(_ length: Length) {
        self.init(x: length, y: length)
    }
}
