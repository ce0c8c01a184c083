import CardPressModel
import CardPressSupport

/// A text element's words, split into stretches of one look, with its tags and icon tokens read.
package struct Markup: Sendable {
    /// How a stretch differs from its element's own style.
    package struct Look: Sendable, Equatable {
        package var isBold: Bool = false
        package var isItalic: Bool = false
        package var isUnderlined: Bool = false
        package var isStruck: Bool = false
        package var color: Color?
        /// A font's name, or the path of its file.
        package var font: String?
        /// A size in the card's units, where the text's own is its `fontSize`.
        package var size: Length?
        /// In multiples of `size`, or else of the text's size.
        package var scale: Double = 1
        /// How far the baseline is lifted, in the same multiples.
        package var rise: Double = 0
    }

    package struct Span: Sendable {
        package var look: Look
        package var text: String = ""
        /// Set for an inline picture, which has no text.
        package var image: ImageSource?
        /// Set for an icon that has options.
        package var iconStyle: Boxed<IconStyle>?
        /// The number of the innermost list that it is in.
        package var list: Int?
        /// Whether it is the bullet or number of the item that follows.
        package var isMarker: Bool = false
        /// The number of the template's field that it comes from.
        package var field: Int?
    }

    /// A paragraph ends in a line feed. A `<br>`, or an item with another after it, ends in U+2028.
    package let spans: [Span]
    /// For each list, in the order in which they open, the number of the one that it is nested in.
    package let listParents: [Int?]
    /// None of these stops the text being drawn.
    package let problems: [Failure]

    /// Icon tokens are read with or without tags. The paths in tags start from `folder`.
    /// `fields` are as in `TextElement`.
    package init(
        _ text: String, hasTags: Bool, fields: [Range<Int>] = [], icons: IconTokens = IconTokens([:]),
        folder: String = Origin.noFolder
    ) {
        guard hasTags else {
            spans =
                fields.isEmpty
                ? icons.spans(in: text, look: Look()) : Self.spans(in: text, fields: fields, icons: icons)
            listParents = []
            problems = []
            return
        }

        var reader = MarkupReader(icons: icons, folder: folder)
        reader.read(MarkupSource(text, fields: fields, icons: icons))
        spans = reader.writer.spans
        listParents = reader.lists.map(\.parent)
        problems = reader.problems
    }

    private static func spans(in text: String, fields: [Range<Int>], icons: IconTokens) -> [Span] {
        let source = MarkupSource(text, fields: fields, icons: icons)
        return source.pieces(of: source.bytes.indices).flatMap { piece in
            icons.spans(in: String(decoding: piece.bytes, as: UTF8.self), look: Look(), field: piece.field)
        }
    }
}
