/// A piece of HTML-like text. A `<` that starts no tag is text.
package enum MarkupToken {
    /// With its entities decoded.
    case text(String)
    case tag(Tag)

    package struct Tag {
        package var name: String
        package var isClosing: Bool
        var attributes: [(name: String, value: String)] = []
        var source: String = ""

        package subscript(name: String) -> String? { attributes.last { $0.name == name }?.value }
    }

    package static func all(in text: String) -> [MarkupToken] {
        let bytes = Array(text.utf8)
        var (tokens, start, index) = ([MarkupToken](), 0, 0)
        while let open = bytes[index...].firstIndex(of: 60) {
            var rest = bytes[(open + 1)...]
            guard var tag = tag(&rest) else {
                index = open + 1
                continue
            }
            if start < open { tokens.append(.text(Entities.decode(bytes[start..<open]))) }
            tag.source = String(decoding: bytes[open..<rest.startIndex], as: UTF8.self)
            tokens.append(.tag(tag))
            (start, index) = (rest.startIndex, rest.startIndex)
        }
        return start < bytes.count ? tokens + [.text(Entities.decode(bytes[start...]))] : tokens
    }

    private static func tag(_ rest: inout ArraySlice<UInt8>) -> Tag? {
        func take(while isPart: (UInt8) -> Bool) -> ArraySlice<UInt8> {
            let part = rest.prefix { $0 != 60 && isPart($0) }
            rest = rest.dropFirst(part.count)
            return part
        }
        func word() -> String {
            String(decoding: take { $0 > 32 && $0 != 61 && $0 != 62 && $0 != 47 }, as: UTF8.self).lowercased()
        }
        let isClosing = !take { $0 == 47 }.isEmpty
        guard let first = rest.first, (97...122).contains(first | 32) else { return nil }
        var tag = Tag(name: word(), isClosing: isClosing)
        while true {
            _ = take { $0 <= 32 || $0 == 47 }
            if rest.first == 62 { return rest.popFirst().map { _ in tag } }
            let name = word()
            guard !name.isEmpty else { return nil }
            var value: ArraySlice<UInt8> = []
            if take(while: { $0 <= 32 || $0 == 61 }).contains(61) {
                let quote = rest.first == 34 || rest.first == 39 ? rest.popFirst() : nil
                value = take { byte in quote.map { byte != $0 } ?? (byte > 32 && byte != 62) }
                if quote != nil, rest.popFirst() != quote { return nil }
            }
            tag.attributes.append((name, Entities.decode(value)))
        }
    }
}
