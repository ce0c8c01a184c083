import CardPressFormats
import CardPressModel
import CardPressSupport

/// An element that is shown, with its paths settled and its markup parsed.
package struct ResolvedElement: Sendable {
    package indirect enum Content: Sendable {
        case image(ImageElement, ImageReference)
        case text(ResolvedText)
        case shape(ShapeElement)
        /// With those of its elements that are shown.
        case group(GroupElement, [ResolvedElement])
        /// It has a box, but fails its card.
        case refused(Failure)
    }

    package let source: ElementSource
    package let content: Content
    package let transform: Transform
    package let opacity: Double
    package let shadows: [Shadow]
    /// Nil if it has none. Their mask is resolved as `mask`.
    package let effects: Boxed<Effects>?
    package let mask: Boxed<ResolvedElement>?
    /// As it says, or else as the groups around it or the card do.
    package let snaps: Bool
    package let border: Border?
    package let flex: Flex
}

/// Where an image's bytes are.
package enum ImageReference: Sendable {
    /// One of the face's `files`, or an element of it.
    case file(ImagePath)
    case bytes([UInt8])
    /// What was written cannot name a file.
    case refused(Failure)
}

/// How a text asks for a font.
package enum FontReference: Sendable, Equatable {
    /// A family with an optional style, or a PostScript name.
    case named(String)
    /// The path of one of the face's `files`.
    case file(String)
}
