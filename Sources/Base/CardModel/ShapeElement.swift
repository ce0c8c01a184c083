/// A filled outline.
public struct ShapeElement: Sendable, Equatable {
    /// The outline.
    public var shape: Frame
    /// The filling. Without one it is black, or empty when the element has a border.
    public var color: Paint?
    /// Rounds a rectangle.
    public var cornerRadius: Length?

    /// Makes a shape.
    public init(_ shape: Frame = .rectangle, color: Paint? = nil, cornerRadius: Length? = nil) {
        self.shape = shape
        self.color = color
        self.cornerRadius = cornerRadius
    }
}
