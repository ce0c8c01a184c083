import CardPressModel

/// Lists elements in a closure, with `if`, `switch` and `for`, so that a card in Swift reads as its JSON does.
@resultBuilder public enum ElementBuilder {
    /// An element.
    public static func buildExpression(_ element: Element) -> [Element] { [element] }
    /// A text, an image, a shape or a group.
    public static func buildExpression(_ content: some ElementContent) -> [Element] { [Element(content.content)] }
    /// Several elements.
    public static func buildExpression(_ elements: [Element]) -> [Element] { elements }
    /// The lines of a closure.
    public static func buildBlock(_ parts: [Element]...) -> [Element] { buildArray(parts) }
    /// An `if` with no `else`.
    public static func buildOptional(_ part: [Element]?) -> [Element] { part ?? [] }
    /// One branch.
    public static func buildEither(first part: [Element]) -> [Element] { part }
    /// The other branch.
    public static func buildEither(second part: [Element]) -> [Element] { part }
    /// A loop.
    public static func buildArray(_ parts: [[Element]]) -> [Element] { parts.flatMap { $0 } }
}

/// What an element can show: a `TextElement`, an `ImageElement`, a `ShapeElement` or a `GroupElement`.
public protocol ElementContent {
    /// The same, as an element holds it.
    var content: Element.Content { get }
}

extension ElementContent {
    /// A copy with one of its own properties set, as in `.with(\.lineLimit, 1)`.
    public func with<Value>(_ property: WritableKeyPath<Self, Value>, _ value: Value) -> Self {
        var copy = self
        copy[keyPath: property] = value
        return copy
    }

    /// An element that shows it, with one of the properties of every element set, as in `.with(\.flex.grow, 1)`.
    public func with<Value>(_ property: WritableKeyPath<Element, Value>, _ value: Value) -> Element {
        Element(content).with(property, value)
    }
}

extension Element {
    /// A copy with one property set, as in `.with(\.effects.blendMode, .multiply)`.
    public func with<Value>(_ property: WritableKeyPath<Element, Value>, _ value: Value) -> Element {
        var copy = self
        copy[keyPath: property] = value
        return copy
    }
}

extension TextElement: ElementContent {
    /// The same, as an element holds it.
    public var content: Element.Content { .text(self) }
}

extension ImageElement: ElementContent {
    /// The same, as an element holds it.
    public var content: Element.Content { .image(self) }
}

extension ShapeElement: ElementContent {
    /// The same, as an element holds it.
    public var content: Element.Content { .shape(self) }
}

extension GroupElement: ElementContent {
    /// The same, as an element holds it.
    public var content: Element.Content { .group(self) }

    /// Makes a group of the elements that the closure lists. With a `stack`, they follow one another.
    public init(
        stack: Arrangement.Axis? = nil,
        gap: Length = 0,
        alignItems: Arrangement.Alignment = .stretch,
        padding: Padding = Padding(0),
        panel: Panel = Panel(),
        @ElementBuilder content: () throws -> [Element]
    ) rethrows {
        let arrangement = Arrangement(stack: stack, gap: gap, alignItems: alignItems, padding: padding)
        self.init(try content(), arrangement: arrangement, panel: panel)
    }
}

extension Card {
    /// Makes a card of the elements that the closure lists. With a `stack`, they follow one another.
    public init(
        size: CardSize? = nil,
        background: Paint = .cardYellow,
        stack: Arrangement.Axis? = nil,
        gap: Length = 0,
        padding: Padding = Padding(0),
        @ElementBuilder content: () throws -> [Element]
    ) rethrows {
        self.init(size: size, background: background, elements: try content())
        arrangement = Arrangement(stack: stack, gap: gap, padding: padding)
    }
}
