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

    package var kindName: String {
        switch content {
        case .image: "image"
        case .text: "text"
        case .shape: "shape"
        }
    }
}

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

/// A line along an element's edge.
public struct Border: Sendable, Equatable {
    /// What the line is filled with.
    public var color: Paint
    /// Its thickness.
    public var width: Length

    /// Makes a border.
    public init(color: Paint = .color(.black), width: Length = 4) {
        self.color = color
        self.width = width
    }
}
