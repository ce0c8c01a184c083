/// The raw value is the element's `type` in card JSON and in messages.
@nonexhaustive public enum ElementKind: String, Sendable, CaseIterable {
    case image, text, shape, group
}

/// Stands for an element in the scene and after it. Only the resolved face knows which it is, and where it was written.
package struct ElementID: Hashable, Sendable {
    package let index: Int

    package init(index: Int) { self.index = index }
}

/// What it means if a text does not fit at its least size. Unless it continues, it then ends in an ellipsis.
@nonexhaustive public enum TextOverflow: String, Sendable, CaseIterable {
    /// That fails the card.
    case error
    /// That is a mistake, but gives only a warning.
    case warn
    /// That is intended.
    case ellipsis
    /// The rest goes on in further cards of its deck.
    case `continue`
}

/// Where the later parts of a text that continues are drawn.
@nonexhaustive public enum ContinuationPlace: String, Sendable, CaseIterable {
    /// Each on a card of its own, which has the card's back.
    case cards
    /// Every second one on the back of the one before.
    case backs
}

/// How a paragraph is broken into lines.
@nonexhaustive public enum TextWrap: String, Sendable, CaseIterable {
    /// Each line takes as much as fits.
    case wrap
    /// The same number of lines, about equally long.
    case balance
}

/// The side on which paragraphs and rows start.
@nonexhaustive public enum Direction: String, Sendable, CaseIterable {
    /// A paragraph goes by its letters and its language, and a row starts at the left.
    case auto
    case ltr, rtl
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

/// Which side of a card.
public enum Side: String, Sendable, CaseIterable {
    /// The card itself.
    case front
    /// Its `back`.
    case back
}

/// How far a finished picture is turned clockwise. The raw values are the degrees.
@nonexhaustive public enum PictureRotation: Int, Sendable, CaseIterable {
    /// As the card was laid out.
    case upright = 0
    /// The card's top lies to the right.
    case right = 90
    /// The card's top lies at the bottom.
    case upsideDown = 180
    /// The card's top lies to the left.
    case left = 270

    /// Whether width and height change places.
    package var isSideways: Bool { self == .right || self == .left }
}

/// How hard to work on a PNG or WebP file. The pixels of a lossless one are the same each way.
@nonexhaustive public enum PNGCompression: String, Sendable, CaseIterable {
    /// For most uses. Cards share the work on the rows that they have in common.
    case fast
    /// For pictures that will be served or committed. It takes a few times as long, and cards still share work.
    case balanced
    /// The whole picture at once, which takes many times as long.
    case small
}
