import CardPressModel

/// How a group or a card places its elements.
public struct Arrangement: Sendable, Equatable {
    /// The way that a stack runs.
    @nonexhaustive public enum Axis: String, Sendable, CaseIterable {
        /// From the top down.
        case vertical
        /// From left to right.
        case horizontal
    }

    /// Where an element sits across a stack.
    @nonexhaustive public enum Alignment: String, Sendable, CaseIterable {
        /// From side to side, if its size that way is `auto`.
        case stretch
        /// At the left or the top.
        case start
        /// In the middle.
        case center
        /// At the right or the bottom.
        case end
        /// In a row, with its first line level with those of the others.
        case baseline
    }

    /// What becomes of the spare room along a stack.
    @nonexhaustive public enum Justification: String, Sendable, CaseIterable {
        /// It follows the last element.
        case start
        /// Half of it comes first, and half last.
        case center
        /// It comes before the first element.
        case end
        /// It is shared among the gaps.
        case spaceBetween = "space-between"
        /// Each element has an equal share, half on either side.
        case spaceAround = "space-around"
        /// It is shared among the gaps and the two ends.
        case spaceEvenly = "space-evenly"
    }

    /// Without one, each element is placed by its own transform.
    public var stack: Axis?
    /// Between the elements of a stack, and between its rows or columns.
    public var gap: Length
    /// Where elements sit across the stack.
    public var alignItems: Alignment
    /// Where elements sit along the stack.
    public var justifyContent: Justification
    /// Whether elements that do not fit start another row or column.
    public var wraps: Bool
    /// The room that is left free inside the box.
    public var padding: Padding

    /// Makes an arrangement.
    public init(
        stack: Axis? = nil,
        gap: Length = 0,
        alignItems: Alignment = .stretch,
        justifyContent: Justification = .start,
        wraps: Bool = false,
        padding: Padding = Padding(0)
    ) {
        self.stack = stack
        self.gap = gap
        self.alignItems = alignItems
        self.justifyContent = justifyContent
        self.wraps = wraps
        self.padding = padding
    }
}
