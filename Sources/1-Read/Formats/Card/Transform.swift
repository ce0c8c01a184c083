import CardPressModel

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// Where an element's box is, how large, and how it is turned.
public struct Transform: KeyedObject {
    public final class Keys: KeyTable {
        public let size = Key<Pair?>("size", .boxSize, "the width and the height of the box; either may be auto")
        public let position = Key<Pair?>(
            "position", .point, "from the top left corner of the card or group to the box's anchor")
        public let anchor = Key<Anchor>(
            "anchor", .choice, default: .topLeft, "the point of the box that position places", .needs("position"))
        public let offset = Key<Pair>(
            "offset", .point, default: [0, 0], "moves the box from the centre, its position or its place in a stack")
        public let rotation = Key<Double>("rotation", .angle, default: 0, "degrees clockwise about the box's centre")
    }

    /// A point of a box.
    @nonexhaustive public enum Anchor: String, Sendable, CaseIterable {
        case topLeft = "top-left"
        case top
        case topRight = "top-right"
        case left, center, right
        case bottomLeft = "bottom-left"
        case bottom
        case bottomRight = "bottom-right"
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension Transform {
    /// Sets the keys that are given.
    public init(
        position: Pair? = nil, anchor: Anchor? = nil, offset: Pair? = nil, size: Pair? = nil, rotation: Double? = nil
    ) {
        values = KeyValues(.transform)
        self.position = position
        values.set(Self.keys.anchor, ifGiven: anchor)
        values.set(Self.keys.offset, ifGiven: offset)
        self.size = size
        values.set(Self.keys.rotation, ifGiven: rotation)
    }
}

extension ValueKind<Transform> {
    static let transform: ValueKind = object(.transform, as: Transform.init(values:))
}
