import CardPressTextFormats

/// A value for placeholders to use: text, a number, a list or a record. It is written as a literal.
public struct FieldValue: Sendable, Equatable {
    package let json: JSON

    package init(json: JSON) {
        self.json = json
    }

    /// Makes a text.
    public init(_ text: String) {
        json = JSON(.string(text))
    }

    /// Makes a list.
    public init(_ items: [FieldValue]) {
        json = JSON(.array(items.map(\.json)))
    }

    /// Nil for a list or a record.
    public var text: String? { json.text }

    /// Nil unless it is a list.
    public var items: [FieldValue]? { json.items?.map(FieldValue.init(json:)) }

    /// A field of a record, letter case aside.
    public subscript(name: String) -> FieldValue? { json[name].map(FieldValue.init(json:)) }
}

extension FieldValue: ExpressibleByStringLiteral, ExpressibleByIntegerLiteral, ExpressibleByArrayLiteral,
    ExpressibleByDictionaryLiteral
{
    /// That text.
    public init(stringLiteral text: String) { self.init(text) }
    /// That number.
    public init(integerLiteral number: Int) { json = JSON(.number(String(number))) }
    /// That list.
    public init(arrayLiteral items: FieldValue...) { self.init(items) }

    /// A record with those fields.
    public init(dictionaryLiteral fields: (String, FieldValue)...) {
        json = JSON(.object(fields.map { JSON.Member($0, $1.json) }))
    }
}

extension ValueKind<FieldValue> {
    /// Resolving reads it, and tells what is wrong with it.
    static func fieldValue(_ form: ValueForm) -> ValueKind {
        ValueKind(form, read: { FieldValue(json: $0) }, write: { $0.json })
    }
}

extension ValueKind<[String: FieldValue]> {
    static let fields = ValueKind(.map(.anything)) { json in
        Dictionary(try json.asFields().map { ($0.key, FieldValue(json: $0.value)) }) { _, last in last }
    } write: {
        JSON(byName: $0.mapValues(\.json))
    }
}

extension JSON {
    /// The members of `with` or `variables`.
    package func asFields() throws -> [Member] {
        guard let members else { throw mismatch("fields with their values", #"write {"name": "value"}"#) }
        return members
    }
}
