/// The raw value is the element's `type` in card JSON and in messages.
@nonexhaustive public enum ElementKind: String, Sendable, CaseIterable {
    case image, text, shape, group
}

/// Stands for an element in the scene and after it. Only the resolved face knows which it is, and where it was written.
package struct ElementID: Hashable, Sendable {
    package let index: Int

    package init(index: Int) { self.index = index }
}

/// What it means if a text does not fit at its least size. It then always ends in an ellipsis.
@nonexhaustive public enum TextOverflow: String, Sendable, CaseIterable {
    /// That fails the card.
    case error
    /// That is a mistake, but gives only a warning.
    case warn
    /// That is intended.
    case ellipsis
}

/// Where lines sit across the box.
@nonexhaustive public enum TextAlignment: String, Sendable, CaseIterable {
    case center
    /// On the side where the text's script starts, or ends.
    case leading, trailing
    case left, right
    /// Stretched to both sides, except for a paragraph's last line.
    case justified
}

/// Where the block of lines sits in the box.
@nonexhaustive public enum VerticalAlignment: String, Sendable, CaseIterable {
    case center, top, bottom
}
