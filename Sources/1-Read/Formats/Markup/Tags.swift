import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// A piece of HTML-like text. A `<` that starts no tag is text.
package enum MarkupToken {
    /// With its entities decoded.
    case text(String)
    case tag(Tag)

    package struct Attribute {
        /// In lower case.
        let name: String
        let value: String
    }

    package struct Tag {
        /// In lower case.
        package let name: String
        package let isClosing: Bool
        var attributes: [Attribute] = []
        /// As it was written.
        var source: String = ""

        /// The value of an attribute.
        package subscript(name: String) -> String? {
            attributes.last { $0.name == name }?.value
        }
    }

    package static func all(in text: String) -> [MarkupToken] {
        let bytes = Array(text.utf8)
        return parts(of: bytes, icons: IconTokens([:])).map { range, tag in
            tag.map(MarkupToken.tag) ?? .text(Entities.decode(bytes[range]))
        }
    }

    /// Where each tag lies, and each text between them. An icon's token is text, even if it looks like a tag.
    static func parts(of bytes: [UInt8], icons: IconTokens) -> [(range: Range<Int>, tag: Tag?)] {
        var parts: [(range: Range<Int>, tag: Tag?)] = []
        var textStart = 0
        var searchStart = 0
        while let tagStart = bytes[searchStart...].firstIndex(of: .lessThan) {
            var scanner = TagScanner(rest: bytes[(tagStart + 1)...])
            guard var tag = scanner.tag(), !icons.covers(tagStart..<scanner.rest.startIndex, of: bytes) else {
                searchStart = tagStart + 1
                continue
            }
            let tagEnd = scanner.rest.startIndex
            tag.source = String(decoding: bytes[tagStart..<tagEnd], as: UTF8.self)

            if textStart < tagStart { parts.append((textStart..<tagStart, nil)) }
            parts.append((tagStart..<tagEnd, tag))
            textStart = tagEnd
            searchStart = tagEnd
        }
        if textStart < bytes.count { parts.append((textStart..<bytes.count, nil)) }
        return parts
    }
}

/// Reads one tag, from just after its `<`. It never passes another `<`, so a text is scanned only once.
private struct TagScanner {
    var rest: ArraySlice<UInt8>

    /// Nil if what follows is not a whole tag.
    mutating func tag() -> MarkupToken.Tag? {
        let isClosing = !take { $0 == .slash }.isEmpty
        guard rest.first?.isASCIILetter == true else { return nil }
        var tag = MarkupToken.Tag(name: name(), isClosing: isClosing)

        while true {
            take { $0 <= .space || $0 == .slash }
            if rest.first == .greaterThan {
                rest.removeFirst()
                return tag
            }
            let name = name()
            guard !name.isEmpty, let value = attributeValue() else { return nil }
            tag.attributes.append(MarkupToken.Attribute(name: name, value: value))
        }
    }

    private mutating func name() -> String {
        let letters = take { $0 > .space && $0 != .equals && $0 != .greaterThan && $0 != .slash }
        return String(decoding: letters, as: UTF8.self).lowercased()
    }

    /// Empty for an attribute with no `=`, and nil if its quote is not closed.
    private mutating func attributeValue() -> String? {
        guard take(while: { $0 <= .space || $0 == .equals }).contains(.equals) else { return "" }
        guard let quote = rest.first, quote == .quote || quote == .apostrophe else {
            return Entities.decode(take { $0 > .space && $0 != .greaterThan })
        }
        rest.removeFirst()
        let value = take { $0 != quote }
        return rest.popFirst() == quote ? Entities.decode(value) : nil
    }

    @discardableResult
    private mutating func take(while isPart: (UInt8) -> Bool) -> ArraySlice<UInt8> {
        let part = rest.prefix { $0 != .lessThan && isPart($0) }
        rest = rest.dropFirst(part.count)
        return part
    }
}

/// The tags of card markup.
package enum TagName: String, CaseIterable {
    case bold = "b"
    case italic = "i"
    case underline = "u"
    case strike = "s"
    case `subscript` = "sub"
    case superscript = "sup"
    case lineBreak = "br"
    case span
    case image = "img"
    case paragraph = "p"
    case bulletList = "ul"
    case numberedList = "ol"
    case listItem = "li"

    /// Whether what it holds is set on lines of its own.
    var isBlock: Bool { isList || mayStayOpen }
    var isList: Bool { self == .bulletList || self == .numberedList }
    /// Whether its closing tag may be left out, as in HTML.
    var mayStayOpen: Bool { self == .paragraph || self == .listItem }
}

extension Markup.Span {
    /// Does what an opening tag says. What comes before a wrong attribute still counts. Paths start from `folder`.
    mutating func apply(_ tag: TagName, attributes: [MarkupToken.Attribute], folder: String) throws {
        switch tag {
        case .bold: look.isBold = true
        case .italic: look.isItalic = true
        case .underline: look.isUnderlined = true
        case .strike: look.isStruck = true
        case .subscript: look.setSmall(rise: Markup.Look.subscriptRise)
        case .superscript: look.setSmall(rise: Markup.Look.superscriptRise)
        case .image where !attributes.contains { $0.name == "src" }:
            throw Failure(.invalidMarkup, "it names no image", hint: #"write <img src="icon.png">"#)
        case .image, .span, .lineBreak, .paragraph, .bulletList, .numberedList, .listItem: break
        }

        for attribute in attributes {
            switch (tag, attribute.name) {
            case (.image, "src"): image = try JSON(attribute.value).asImageSource(in: folder)
            case (.span, "color"): look.color = try Color(parsing: attribute.value)
            case (.span, "font"): look.font = FontFile.reference(attribute.value, in: folder)
            case (.span, "size"): try look.setSize(attribute.value)
            // It is no part of a look, and is read where the list is made.
            case (.numberedList, "start"): break
            default:
                throw Failure(
                    .invalidMarkup, "unknown attribute \(attribute.name.quoted)",
                    hint: "<span> takes color, size and font, <img> takes src, and <ol> takes start")
            }
        }
    }
}

extension Markup.Look {
    /// The values that `scale` may take.
    package static let scales: ClosedRange<Double> = 0.01...100

    // In multiples of the size of the text around them.
    fileprivate static let subscriptRise = -0.15
    fileprivate static let superscriptRise = 0.35
    private static let scriptScale = 0.65

    fileprivate mutating func setSmall(rise scriptRise: Double) {
        rise += scriptRise * scale
        scale = max(Self.scales.lowerBound, scale * Self.scriptScale)
    }

    /// From `150%`, `1.5em` or a length.
    fileprivate mutating func setSize(_ text: String) throws {
        let length: Length
        if text.hasSuffix("em") {
            length = .percent(try JSON(String(text.dropLast("em".count))).asNumber() * 100)
        } else {
            length = try Length(parsing: text)
        }
        guard length.value > 0 else {
            throw Failure(.invalidMarkup, "the size is not above 0", hint: #"write one such as "150%""#)
        }

        if length.unit == .percent {
            scale = (scale * length.value / 100).clamped(to: Self.scales)
        } else {
            size = length
            scale = 1
        }
    }
}
