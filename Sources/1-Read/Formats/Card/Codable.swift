import CardPressModel
import CardPressTextFormats

// Coding goes through the one reader, so `JSONEncoder` writes card JSON and `JSONDecoder` reads it.

extension Card: Codable {
    /// Decodes the card format.
    public init(from decoder: any Decoder) throws {
        self = try CardReader.soundCard(CodableJSON(from: decoder).json, origin: Origin())
    }

    /// Encodes the card format.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(values.json).encode(to: encoder) }
}

extension Element: Codable {
    /// Decodes an element of the card format.
    public init(from decoder: any Decoder) throws { self = try ValueKind.element.decode(decoder, named: "element") }
    /// Encodes an element of the card format.
    public func encode(to encoder: any Encoder) throws { try ValueKind.element.encode(self, to: encoder) }
}

extension Transform: Codable {
    /// Decodes a transform of the card format.
    public init(from decoder: any Decoder) throws { self = try ValueKind.transform.decode(decoder, named: "transform") }
    /// Encodes a transform of the card format.
    public func encode(to encoder: any Encoder) throws { try ValueKind.transform.encode(self, to: encoder) }
}

extension Paint: Codable {
    /// Decodes a paint of the card format.
    public init(from decoder: any Decoder) throws { self = try ValueKind<Paint>.paint.decode(decoder, named: "color") }
    /// Encodes a paint of the card format.
    public func encode(to encoder: any Encoder) throws { try ValueKind<Paint>.paint.encode(self, to: encoder) }
}

extension Color: Codable {
    /// Decodes a colour of the card format.
    public init(from decoder: any Decoder) throws { self = try ValueKind<Color>.color.decode(decoder, named: "color") }
    /// Encodes a colour of the card format.
    public func encode(to encoder: any Encoder) throws { try ValueKind<Color>.color.encode(self, to: encoder) }
}

extension ValueKind {
    /// Reads a lone value as the only key of an object.
    fileprivate func decode(_ decoder: any Decoder, named name: String) throws -> Value {
        let key = Key<Value?>(name, self, "")
        let object = JSON(.object([JSON.Member(name, try CodableJSON(from: decoder).json)]))
        let log = ReadingLog(Origin())
        let value = try ObjectReader(object, keys: KeySet([key]), label: "", log: log).read()[key]

        guard !log.diagnostics.hasErrors else { throw CardError(log.diagnostics) }
        guard let value else { throw CardError(.invalidValue, "the \(name) is null", hint: "give a value") }
        return value
    }

    fileprivate func encode(_ value: Value, to encoder: any Encoder) throws {
        try CodableJSON(write(value, \.json)).encode(to: encoder)
    }
}

extension ValueKind<Element> {
    fileprivate static let element = ValueKind(
        form: .element, read: { CardReader.element($0, label: $1.label, log: $1.log) }, write: { $1($0.values) })
}

/// Carries any JSON value through an `Encoder` or a `Decoder`. The order of an object's members is lost.
private struct CodableJSON: Codable {
    let json: JSON

    init(_ json: JSON) {
        self.json = json
    }

    init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let object = try? container.decode([String: CodableJSON].self) {
            let members = object.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }
            json = JSON(.object(members))
        } else if let items = try? container.decode([CodableJSON].self) {
            json = JSON(items.map(\.json))
        } else if container.decodeNil() {
            json = JSON(.null)
        } else if let text = try? container.decode(String.self) {
            json = JSON(text)
        } else if let flag = try? container.decode(Bool.self) {
            json = JSON(flag)
        } else {
            json = JSON(try container.decode(Double.self))
        }
    }

    func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        switch json.value {
        case .null:
            try container.encodeNil()
        case .bool(let flag):
            try container.encode(flag)
        case .number(let text):
            try container.encode(Double(text))
        case .string, .standIn:
            try container.encode(json.text)
        case .array(let items):
            try container.encode(items.map(CodableJSON.init))
        case .object(let members):
            let pairs = members.map { ($0.key, CodableJSON($0.value)) }
            try container.encode(Dictionary(pairs, uniquingKeysWith: { _, last in last }))
        }
    }
}
