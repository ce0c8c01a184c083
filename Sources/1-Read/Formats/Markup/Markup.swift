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
        /// Set for an icon.
        package var icon: Icon?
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
    /// Whether its keywords make it longer than a text may be. It then lacks some of them.
    package private(set) var isTooLong: Bool = false

    /// Icon tokens are read with or without tags. The paths in tags start from `folder`.
    /// `fields` are as in `FilledText`.
    package init(
        _ text: String, hasTags: Bool, fields: [Range<Int>] = [], icons: IconTokens = IconTokens([:]),
        keywords: KeywordFinder = KeywordFinder(), folder: String = Origin.noFolder
    ) {
        guard hasTags || !keywords.isEmpty else {
            spans =
                fields.isEmpty
                ? icons.spans(in: text, look: Look()) : Self.spans(in: text, fields: fields, icons: icons)
            listParents = []
            problems = []
            return
        }

        var reader = MarkupReader(icons: icons, folder: folder)
        let source = MarkupSource(text, fields: fields, icons: icons)
        if keywords.isEmpty {
            reader.read(source)
        } else {
            isTooLong = !reader.read(source, hasTags: hasTags, keywords: keywords)
        }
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

/// A text's bytes, and where a template's fields start and end in them.
struct MarkupSource {
    struct Piece {
        let bytes: ArraySlice<UInt8>
        /// The number of the field that it starts in.
        let field: Int?
    }

    /// A place where a field starts or ends.
    private struct Boundary {
        let index: Int
        /// The number of the field that starts there.
        let field: Int?
    }

    let bytes: [UInt8]
    private let boundaries: [Boundary]

    /// A field may be a part of an icon's token or of an entity, as in `:{{suit}}:`. Those stay whole.
    init(_ text: String, fields: [Range<Int>], icons: IconTokens) {
        let bytes = Array(text.utf8)
        self.bytes = bytes
        boundaries = fields.enumerated().flatMap { number, field in
            [Boundary(index: field.lowerBound, field: number), Boundary(index: field.upperBound, field: nil)]
        }.map { boundary in
            var index = boundary.index
            while index > 0, index < bytes.count,
                icons.covers(index - 1..<index + 1, of: bytes) || Entities.straddles(index, in: bytes)
            {
                index += 1
            }
            return Boundary(index: index, field: boundary.field)
        }
    }

    /// Some bytes, split at each boundary among them.
    func pieces(of range: Range<Int>) -> [Piece] {
        var field = boundaries.last { $0.index <= range.lowerBound }?.field
        var start = range.lowerBound
        var pieces: [Piece] = []
        for boundary in boundaries where boundary.index > range.lowerBound && boundary.index < range.upperBound {
            if boundary.index > start { pieces.append(Piece(bytes: bytes[start..<boundary.index], field: field)) }
            start = boundary.index
            field = boundary.field
        }
        return pieces + [Piece(bytes: bytes[start..<range.upperBound], field: field)]
    }
}

/// A card's `icons`, ready to be found in its texts.
package struct IconTokens: Sendable {
    private struct Entry {
        let token: [UInt8]
        let icon: Icon
    }

    /// Longest first, so that `:gold2:` is not taken for `:gold`.
    private let icons: [Entry]

    package init(_ byToken: [String: Icon]) {
        let unsorted = byToken.filter { $1.image != nil }.map { Entry(token: Array($0.utf8), icon: $1) }
        icons = unsorted.sorted { $0.token.count > $1.token.count }
    }

    /// The text, with a picture in place of each token.
    func spans(in text: String, look: Markup.Look, field: Int? = nil) -> [Markup.Span] {
        guard !icons.isEmpty else { return [Markup.Span(look: look, text: text, field: field)] }
        let bytes = Array(text.utf8)
        func span(of words: ArraySlice<UInt8>) -> Markup.Span {
            Markup.Span(look: look, text: String(decoding: words, as: UTF8.self), field: field)
        }

        var spans: [Markup.Span] = []
        var textStart = 0
        var index = 0
        while index < bytes.count {
            guard let entry = entry(at: index, in: bytes) else {
                index += 1
                continue
            }
            spans.append(span(of: bytes[textStart..<index]))
            spans.append(Markup.Span(look: look, image: entry.icon.image, icon: entry.icon, field: field))
            index += entry.token.count
            textStart = index
        }
        return spans + [span(of: bytes[textStart...])]
    }

    /// Whether a token takes in all of these bytes.
    func covers(_ range: Range<Int>, of bytes: [UInt8]) -> Bool {
        icons.contains { icon in
            let earliest = max(0, range.upperBound - icon.token.count)
            return stride(from: earliest, through: range.lowerBound, by: 1).contains { start in
                bytes[start...].starts(with: icon.token)
            }
        }
    }

    private func entry(at index: Int, in bytes: [UInt8]) -> Entry? {
        icons.first { $0.token.first == bytes[index] && bytes[index...].starts(with: $0.token) }
    }
}
