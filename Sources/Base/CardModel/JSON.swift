/// A JSON value that knows where it was written. Members keep their order and numbers their spelling.
package struct JSON: Sendable {
    package enum Value: Sendable {
        case null
        case bool(Bool)
        case number(String)
        case string(String)
        case array([JSON])
        case object([Member])
    }

    package struct Position: Sendable {
        package var line: Int32
        package var column: Int32

        package init(line: Int32 = 0, column: Int32 = 0) {
            self.line = line
            self.column = column
        }
    }

    package struct Member: Sendable {
        package var key: String
        package var value: JSON
        package var position: Position

        package init(_ key: String, _ value: JSON, at position: Position = Position()) {
            self.key = key
            self.value = value
            self.position = position
        }
    }

    package var value: Value
    package var position: Position
    /// Whether a template filled the value in from a record.
    package var isFromData: Bool = false

    package init(_ value: Value, at position: Position = Position()) {
        self.value = value
        self.position = position
    }

    package var members: [Member]? { if case .object(let members) = value { members } else { nil } }
    package var items: [JSON]? { if case .array(let items) = value { items } else { nil } }
    package var string: String? { if case .string(let text) = value { text } else { nil } }
    package var isNull: Bool { if case .null = value { true } else { false } }

    /// A string, number or truth value as text.
    package var text: String? {
        switch value {
        case .string(let text), .number(let text): text
        case .bool(let flag): String(flag)
        default: nil
        }
    }

    /// The last member with that key, letter case aside.
    package subscript(key: String) -> JSON? {
        members?.last { member in
            member.key.utf8.count == key.utf8.count
                && (member.key == key || member.key.utf8.elementsEqual(key.utf8) { $0 | 32 == $1 | 32 })
        }?.value
    }
}
