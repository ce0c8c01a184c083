import CardPressModel

/// Where an element's box is, how large, and how it is turned.
public struct Transform: Sendable, Equatable {
    /// A point of a box.
    @nonexhaustive public enum Anchor: String, Sendable, CaseIterable {
        case topLeft = "top-left"
        case top
        case topRight = "top-right"
        case left
        case center
        case right
        case bottomLeft = "bottom-left"
        case bottom
        case bottomRight = "bottom-right"
    }

    /// From the centre of the card or group to the box's centre; x runs right and y down.
    /// In a stack, it moves the box from its place there.
    public var offset: Pair
    /// From the top-left corner of the trimmed card or the group to that of the box before it is turned.
    /// It takes an element out of a stack's flow. Without an `anchor`, it overrides `offset`.
    public var position: Pair?
    /// The point of the box that `position` places. With one, `offset` is added to `position`.
    public var anchor: Anchor?
    /// The box, whose sides may be `Length.auto`. Without one it is the card or the group; for images and shapes on the
    /// card, with the bleed. In a stack it is `auto`.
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

    /// Places a box by any of its points, and then moves it by `offset`.
    public init(position: Pair, anchor: Anchor, offset: Pair = [0, 0], size: Pair? = nil, rotation: Double = 0) {
        self.init(offset: offset, size: size, rotation: rotation)
        self.position = position
        self.anchor = anchor
    }
}
