import CardPressModel

/// How the size and place of an element give way to the stack that it is in.
public struct Flex: Sendable, Equatable {
    /// Its share of the spare room along the stack. An element that grows is also the first to give way.
    public var grow: Double
    /// Takes the place of the stack's `alignItems`.
    public var alignSelf: Arrangement.Alignment?
    /// The least width and height of its box, in a stack or not. `Length.auto` is no limit.
    public var minSize: Pair
    /// The greatest, likewise.
    public var maxSize: Pair

    /// By default an element keeps its own size.
    public init(
        grow: Double = 0,
        alignSelf: Arrangement.Alignment? = nil,
        minSize: Pair = [.auto, .auto],
        maxSize: Pair = [.auto, .auto]
    ) {
        self.grow = grow
        self.alignSelf = alignSelf
        self.minSize = minSize
        self.maxSize = maxSize
    }
}
