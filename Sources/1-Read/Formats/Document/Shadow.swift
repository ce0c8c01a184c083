import CardPressModel

/// A blurred copy of an element's silhouette, drawn under it.
public struct Shadow: Sendable, Equatable {
    /// Its colour.
    public var color: Color
    /// The blur radius as in CSS: twice the standard deviation.
    public var radius: Length
    /// How far it falls, on the card's axes however the element is turned.
    public var offset: Pair

    /// Makes a shadow.
    public init(color: Color = Color(hex: 0, alpha: 0.4), radius: Length = 16, offset: Pair = [0, 0]) {
        self.color = color
        self.radius = radius
        self.offset = offset
    }
}
