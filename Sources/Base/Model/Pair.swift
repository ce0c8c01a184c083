/// Two lengths: across, then down. It can be written `[x, y]`.
public struct Pair: Sendable, Equatable, ExpressibleByArrayLiteral {
    /// The horizontal part, or the width.
    public var x: Length
    /// The vertical part, or the height.
    public var y: Length

    /// Makes a pair.
    public init(_ x: Length, _ y: Length) {
        self.x = x
        self.y = y
    }

    /// Makes a pair from a literal of exactly two lengths.
    public init(arrayLiteral lengths: Length...) {
        precondition(lengths.count == 2, "a pair has two lengths")
        self.init(lengths[0], lengths[1])
    }
}
