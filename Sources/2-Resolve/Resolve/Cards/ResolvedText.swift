import CardPressFormats
import CardPressModel
import CardPressSupport

/// A text element's words as spans.
package struct ResolvedText: Sendable {
    package struct Span: Sendable {
        package let text: String
        package let look: Markup.Look
        /// Nil for the element's own.
        package let font: FontReference?
        /// Set for an icon or an `<img>`, which has no text.
        package let image: ImageReference?
        /// Set for an icon that has options.
        package let iconStyle: Boxed<IconStyle>?
        /// The number of the innermost list that it is in.
        package let list: Int?
        /// Whether it is the bullet or number of the item that follows.
        package let isMarker: Bool
        /// The number of the template's field that it comes from.
        package let field: Int?
    }

    /// For its style, with all that it inherits, and for the words as they were written.
    package let element: TextElement
    /// Those of `textFont`, in order. There is at least one.
    package let fonts: [FontReference]
    /// The group or card that names the font, if the text does not.
    package let fontOwner: Origin?
    /// Whether a `textFont` of which no font is found fails the card.
    package let needsItsFont: Bool
    /// What it means if words are lost.
    package let overflow: TextStyle.Overflow
    /// Its own, or else the card's.
    package let language: String?
    package let spans: [Span]
    /// For each list, the number of the one that it is nested in.
    package let listParents: [Int?]
    /// Mistakes in the markup.
    package let warnings: [Failure]
}
