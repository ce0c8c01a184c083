/// Where an element's box is, how large, and how it is turned.
public struct Transform: Sendable, Equatable {
    /// From the card's centre to the box's centre; x runs right and y down.
    public var offset: Pair
    /// From the trimmed card's top-left corner to that of the box before it is turned. It overrides `offset`.
    public var position: Pair?
    /// The box. Without one it is the card; for images and shapes, with the bleed.
    public var size: Pair?
    /// Degrees clockwise about the box's centre.
    public var rotation: Double

    /// Places a box by its centre.
    public init(offset: Pair = [0, 0], size: Pair? = nil, rotation: Double = 0) {
        self.offset = offset
        self.size = size
        self.rotation = rotation
    }

    /// Places a box by its top-left corner.
    public init(position: Pair, size: Pair? = nil, rotation: Double = 0) {
        self.init(size: size, rotation: rotation)
        self.position = position
    }
}
