import CardPressModel

/// A card's `icons`, ready to be found in its texts.
package struct IconTokens: Sendable {
    private struct Icon {
        let token: [UInt8]
        let image: ImageSource
        let style: Boxed<IconStyle>?
    }

    /// Longest first, so that `:gold2:` is not taken for `:gold`.
    private let icons: [Icon]

    package init(_ images: [String: ImageSource], styles: [String: IconStyle] = [:]) {
        let unsorted = images.map { token, image in
            Icon(token: Array(token.utf8), image: image, style: styles[token].map(Boxed.holding))
        }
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
            guard let icon = icon(at: index, in: bytes) else {
                index += 1
                continue
            }
            spans.append(span(of: bytes[textStart..<index]))
            spans.append(Markup.Span(look: look, image: icon.image, iconStyle: icon.style, field: field))
            index += icon.token.count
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

    private func icon(at index: Int, in bytes: [UInt8]) -> Icon? {
        icons.first { $0.token.first == bytes[index] && bytes[index...].starts(with: $0.token) }
    }
}
