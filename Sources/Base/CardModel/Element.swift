/// One thing on a card.
public struct Element: Sendable, Equatable {
    /// What an element shows.
    @nonexhaustive public enum Content: Sendable, Equatable {
        /// A picture.
        case image(ImageElement)
        /// Text fitted to the box.
        case text(TextElement)
        /// A filled outline.
        case shape(ShapeElement)
    }

    /// The raw value is the element's `type` in card JSON and in messages.
    package enum Kind: String, Sendable, CaseIterable {
        case image
        case text
        case shape
    }

    /// Names the element in messages and in a `CardStore`.
    public var id: String?
    /// What it shows.
    public var content: Content
    /// Where it is.
    public var transform: Transform
    /// From 0, invisible, to 1.
    public var opacity: Double = 1
    /// A soft shadow under it.
    public var shadow: Shadow?
    /// A line inside its frame; on text, an outline around the letters.
    public var border: Border?

    /// Set by `if` and `unless`.
    package var isHidden: Bool = false
    package var origin: Origin = Origin()

    /// Makes an element.
    public init(_ content: Content, id: String? = nil, transform: Transform = Transform()) {
        self.content = content
        self.id = id
        self.transform = transform
    }

    package var kind: Kind {
        switch content {
        case .image: .image
        case .text: .text
        case .shape: .shape
        }
    }
}
