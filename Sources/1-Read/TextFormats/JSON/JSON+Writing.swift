import CardPressSupport

extension JSON {
    static let indentStep = "  "
    /// Plain values share a line while their text comes to fewer bytes than this.
    private static let sharedLineLimit = 100

    /// The text, with two spaces of indentation; a list or object that holds only plain values takes one line.
    package func written(indent: String = "") -> String {
        switch value {
        case .null:
            return "null"
        case .bool(let flag):
            return String(flag)
        case .number(let text):
            // The parser also takes such as `+1` and `.5`. In quotes they mean the same to a card.
            let isStrict =
                Double(text)?.plain == text || text.wholeMatch(of: /-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/) != nil
            return isStrict ? text : Self.literal(text)
        case .string, .standIn:
            return Self.literal(text ?? "")
        case .array(let items):
            let parts = items.map { $0.written(indent: indent + Self.indentStep) }
            return "[" + Self.join(parts, arePlain: items.allSatisfy(\.isPlain), indent: indent) + "]"
        case .object(let members):
            let parts = members.map { Self.literal($0.key) + ": " + $0.value.written(indent: indent + Self.indentStep) }
            return "{" + Self.join(parts, arePlain: members.allSatisfy(\.value.isPlain), indent: indent) + "}"
        }
    }

    private var isPlain: Bool { members == nil && items == nil }

    /// What stands between a pair of brackets.
    private static func join(_ parts: [String], arePlain: Bool, indent: String) -> String {
        let length = parts.reduce(0) { $0 + $1.utf8.count }
        if arePlain, length < sharedLineLimit { return parts.joined(separator: ", ") }

        let newLine = "\n" + indent + indentStep
        return newLine + parts.joined(separator: "," + newLine) + "\n" + indent
    }

    /// In quotes, with the escapes that RFC 8259, section 7 requires. The control codes that it allows are escaped
    /// too, since `--json` may go to a terminal.
    private static func literal(_ text: String) -> String {
        var bytes: [UInt8] = [.quote]
        for scalar in text.unicodeScalars {
            switch scalar {
            case "\"": bytes += #"\""#.utf8
            case "\\": bytes += #"\\"#.utf8
            case "\n": bytes += #"\n"#.utf8
            case _ where scalar.isControlCode: bytes += scalar.jsonEscape.utf8
            default: UTF8.encode(scalar) { bytes.append($0) }
            }
        }
        bytes.append(.quote)
        return String(decoding: bytes, as: UTF8.self)
    }
}

/// A plain value, or a list of them, which has one obvious form in JSON.
package protocol JSONWritable {
    var json: JSON { get }
}

extension String: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Int: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Double: JSONWritable {
    package var json: JSON { JSON(self) }
}

extension Array: JSONWritable where Element: JSONWritable {
    package var json: JSON { JSON(map(\.json)) }
}
