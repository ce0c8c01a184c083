import CardPressSupport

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
