import CardPressModel
import CardPressTextFormats

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// Elements that move, turn, fade and cast their shadow as one.
public struct GroupElement: ElementContent, HasTextStyle, HasArrangement, HasPanel {
    public final class Keys: KeyTable {
        public let clip = Key<Bool>("clip", .flag, default: false, "cuts the elements to the panel's outline")
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
    public var content: Element.Content { .group(self) }
}

extension GroupElement {
    /// Makes a group with no elements yet. With a `stack`, they will follow one another.
    public init(
        stack: Arrangement.Axis? = nil, gap: Length? = nil, alignItems: Arrangement.Alignment? = nil,
        justifyContent: Arrangement.Justification? = nil, padding: Padding? = nil
    ) {
        values = KeyValues(.group)
        self.stack = stack
        values.set(Arrangement.keys.gap, ifGiven: gap)
        values.set(Arrangement.keys.alignItems, ifGiven: alignItems)
        values.set(Arrangement.keys.justifyContent, ifGiven: justifyContent)
        values.set(Panel.keys.padding, ifGiven: padding)
        self.elements = []
    }

    /// The same with the elements that the closure lists.
    public init(
        stack: Arrangement.Axis? = nil, gap: Length? = nil, alignItems: Arrangement.Alignment? = nil,
        justifyContent: Arrangement.Justification? = nil, padding: Padding? = nil,
        @ElementBuilder content: () throws -> [Element]
    ) rethrows {
        self.init(stack: stack, gap: gap, alignItems: alignItems, justifyContent: justifyContent, padding: padding)
        self.elements = try content()
    }
}

extension Card {
    /// Makes a card of the elements that the closure lists. With a `stack`, they follow one another.
    public init(
        size: CardSize? = nil,
        background: Paint? = nil,
        stack: Arrangement.Axis? = nil,
        gap: Length? = nil,
        padding: Padding? = nil,
        @ElementBuilder content: () throws -> [Element]
    ) rethrows {
        self.init(size: size, background: background, elements: try content())
        self.stack = stack
        values.set(Arrangement.keys.gap, ifGiven: gap)
        values.set(Panel.keys.padding, ifGiven: padding)
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// How a group or a card places its elements, in the words of CSS flexbox.
public enum Arrangement {
    public final class Keys: KeyTable {
        public let stack = Key<Axis?>(
            "stack", .choice, "sets the elements in a row or a column; else each is placed by its own transform",
            .alsoKnownAs(["flexDirection", "display"]))
        public let gap = Key<Length>(
            "gap", .length, default: 0, "the space between neighbours", .needs("stack"),
            .alsoKnownAs(["spacing", "rowGap", "columnGap"]))
        public let alignItems = Key<Alignment>(
            "alignItems", .choice, default: .stretch, "where elements sit across the stack", .needs("stack"))
        public let justifyContent = Key<Justification>(
            "justifyContent", .choice, default: .start, "where elements sit along the stack", .needs("stack"))
        public let wrap = Key<Bool>(
            "wrap", .flag, default: false, "allows more rows or columns", .needs("stack"), .alsoKnownAs(["flexWrap"]))
        public let elements = Key<[Element]>(
            "elements", .elements, default: [], "what is drawn, from the bottom up", .alsoKnownAs(["children"]))
    }

    /// The way that a stack runs.
    @nonexhaustive public enum Axis: String, Sendable, CaseIterable {
        case vertical, horizontal
    }

    /// Where an element sits across a stack.
    @nonexhaustive public enum Alignment: String, Sendable, CaseIterable {
        /// From side to side, if its size that way is `auto`.
        case stretch
        case start, center, end
        /// In a row, with its first line level with those of the others.
        case baseline
    }

    /// What becomes of the spare room along a stack.
    @nonexhaustive public enum Justification: String, Sendable, CaseIterable {
        case start, center, end
        /// It is shared among the gaps.
        case spaceBetween = "space-between"
        /// Each element has an equal share, half on either side.
        case spaceAround = "space-around"
        /// It is shared among the gaps and the two ends.
        case spaceEvenly = "space-evenly"
    }

    public static let keys: Keys = Keys()
}

/// What has elements, and the keys that arrange them.
public protocol HasArrangement: KeyedObject {}

extension HasArrangement {
    /// The value of one of those keys.
    @inlinable public subscript<Value>(dynamicMember key: KeyPath<Arrangement.Keys, Key<Value>>) -> Value {
        get { values[Arrangement.keys[keyPath: key]] }
        set { values[Arrangement.keys[keyPath: key]] = newValue }
    }
}

// swift-format-ignore: AllPublicDeclarationsHaveDocumentation
/// How the size and place of an element give way to the stack that it is in.
public struct Flex: KeyedObject {
    public final class Keys: KeyTable {
        public let grow = Key<Double>(
            "grow", .number(0...1e9), default: 0, "its share of the spare room along a stack; it also shrinks first",
            .alsoKnownAs(["flex", "flexGrow", "flexShrink"]))
        public let alignSelf = Key<Arrangement.Alignment?>(
            "alignSelf", ValueKind.choice.or(Length.autoName), "takes the place of the stack's alignItems")
        public let minSize = Key<Pair>(
            "minSize", .sizeLimit, default: [.auto, .auto], "the least width and height of its box")
        public let maxSize = Key<Pair>(
            "maxSize", .sizeLimit, default: [.auto, .auto], "the greatest width and height of its box")
    }

    public static let keys: Keys = Keys()
    public var values: KeyValues
}

extension ValueKind<[Element]> {
    fileprivate static let elements: ValueKind = ValueKind(form: .list(.element)) { list, reader in
        let isInStack = reader.values.has(Arrangement.keys.stack)
        return try CardReader.elements(list, label: reader.label, log: reader.log) {
            CardReader.element($0, label: $1, isInStack: isInStack, log: reader.log)
        }
    } write: { elements, nested in
        JSON(elements.map { nested($0.values) })
    }
}
