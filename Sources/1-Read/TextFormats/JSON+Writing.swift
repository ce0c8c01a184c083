import CardModel
import Support

extension JSON {
    package init(_ text: String) { self.init(.string(text)) }
    package init(_ flag: Bool) { self.init(.bool(flag)) }
    package init(_ number: Int) { self.init(.number(String(number))) }
    /// A number that JSON cannot hold becomes a string, which reading refuses.
    package init(_ number: Double) { self.init(number.isFinite ? .number(number.plain) : .string(number.description)) }
    package init(_ items: [JSON]) { self.init(.array(items)) }

    /// An object of the members that are not nil.
    package init(object members: KeyValuePairs<String, JSON?>, and more: [Member] = []) {
        self.init(.object(members.compactMap { key, value in value.map { Member(key, $0) } } + more))
    }

    /// The text, with two spaces of indentation; a list or object that holds only plain values takes one line.
    package func written(indent: String = "") -> String {
        func wrap(_ parts: [String], _ open: String, _ close: String, values: [JSON]) -> String {
            let isFlat =
                values.allSatisfy { $0.members == nil && $0.items == nil }
                && parts.reduce(0) { $0 + $1.utf8.count } < 100
            return isFlat
                ? open + parts.joined(separator: ", ") + close
                : "\(open)\n\(indent)  \(parts.joined(separator: ",\n\(indent)  "))\n\(indent)\(close)"
        }
        switch value {
        case .null: return "null"
        case .bool(let flag): return String(flag)
        case .number(let text): return Double(decimal: text)?.plain ?? text
        case .string(let text): return Self.quote(text)
        case .array(let items): return wrap(items.map { $0.written(indent: indent + "  ") }, "[", "]", values: items)
        case .object(let members):
            return wrap(
                members.map { Self.quote($0.key) + ": " + $0.value.written(indent: indent + "  ") }, "{", "}",
                values: members.map(\.value))
        }
    }

    private static func quote(_ text: String) -> String {
        var bytes: [UInt8] = [34]
        for byte in text.utf8 {
            switch byte {
            case 34, 92: bytes += [92, byte]
            case 10: bytes += [92, 110]
            case 0..<32: bytes += ("\\u" + String(byte, radix: 16).padded(to: 4)).utf8
            default: bytes.append(byte)
            }
        }
        return String(decoding: bytes + [34], as: UTF8.self)
    }

    /// Of the content, whatever its layout.
    package var digest: Digest { Digest(of: add) }

    private func add(to digest: inout Digest.Builder) {
        digest.add(items?.count ?? members.map { -2 - $0.count } ?? -1)
        if let text { digest.add(text) }
        for item in items ?? [] { item.add(to: &digest) }
        for member in members ?? [] {
            digest.add(member.key)
            member.value.add(to: &digest)
        }
    }
}
