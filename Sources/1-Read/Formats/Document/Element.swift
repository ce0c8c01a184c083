import CardPressModel

/// One thing on a card.
public struct Element: Sendable, Equatable {
    /// What an element shows.
    @nonexhaustive public indirect enum Content: Sendable, Equatable {
        /// A picture.
        case image(ImageElement)
        /// Text fitted to the box.
        case text(TextElement)
        /// A filled outline.
        case shape(ShapeElement)
        /// Other elements.
        case group(GroupElement)
        /// Whatever the element's `styles` say.
        case styled
    }

    /// The raw value is the element's `type` in card JSON and in messages.
    @nonexhaustive public enum Kind: String, Sendable, CaseIterable {
        /// A picture.
        case image
        /// Text.
        case text
        /// A filled outline, or a line.
        case shape
        /// A group or a stack.
        case group
    }

    /// Names the element in messages and in a `CardStore`.
    public var id: String?
    /// What it shows.
    public var content: Content
    /// Where it is.
    public var transform: Transform
    /// From 0, invisible, to 1.
    public var opacity: Double = 1
    /// Soft shadows under it. As in CSS, the first is on top.
    public var shadows: [Shadow] = []
    /// Whether the edges of its box are rounded to whole pixels. Without it, its group or card decides.
    public var snaps: Bool?
    /// A line inside its frame or panel; on text, an outline around the letters.
    public var border: Border?
    /// How it gives way to a stack.
    public var flex: Flex = Flex()
    /// The names of some of the card's `styles`. Later ones win, and what the element itself says wins over all.
    public var styles: [String] = []
    /// Repeats it for each item of a list, or for 1 to a number. Text may hold placeholders.
    public var each: FieldValue?
    /// What placeholders call the item of `each`, if not `item`.
    public var itemName: String?
    /// Fields for the placeholders in it and in the elements inside it: `with`, in card JSON.
    public var fields: [String: FieldValue] = [:]

    /// Set by `if` and `unless`.
    package var isHidden: Bool = false
    package var origin: Origin = Origin()
    /// Nil if they do nothing.
    package private(set) var boxedEffects: Boxed<Effects>?

    /// Makes an element.
    public init(_ content: Content, id: String? = nil, transform: Transform = Transform()) {
        self.content = content
        self.id = id
        self.transform = transform
    }

    /// The first of its `shadows`. Setting it replaces them all.
    public var shadow: Shadow? {
        get { shadows.first }
        set { shadows = newValue.map { [$0] } ?? [] }
    }

    /// What is done to its pixels.
    public var effects: Effects {
        get { boxedEffects?.value ?? Effects() }
        set { boxedEffects = newValue == Effects() ? nil : .holding(newValue) }
    }

    /// Empty unless it is a group, which is also the only kind for which setting them does anything.
    package var children: [Element] {
        get {
            guard case .group(let group) = content else { return [] }
            return group.elements
        }
        set {
            guard case .group(var group) = content else { return }
            group.elements = newValue
            content = .group(group)
        }
    }

    /// Nil until styles have settled it.
    package var kind: Kind? {
        switch content {
        case .image: .image
        case .text: .text
        case .shape: .shape
        case .group: .group
        case .styled: nil
        }
    }
}

extension [Element] {
    /// These and all that are inside them, each group before its children.
    package var flattened: [Element] {
        flatMap { [$0] + $0.children.flattened }
    }
}
