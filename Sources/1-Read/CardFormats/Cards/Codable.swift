import CardModel
import TextFormats

// Coding goes through the one reader and writer, so `JSONEncoder` writes card JSON and `JSONDecoder` reads it.

extension Card: Codable {
    /// Decodes the card format.
    public init(from decoder: any Decoder) throws {
        let (card, diagnostics) = CardReader.read(try Tree(from: decoder).json, origin: Origin())
        guard let card, !diagnostics.hasErrors else { throw CardError(diagnostics) }
        self = card
    }

    /// Encodes the card format.
    public func encode(to encoder: any Encoder) throws { try Tree(json).encode(to: encoder) }
}

extension Element: Codable {
    /// Decodes an element of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: "element", in: Keys(["element"])) { fields in
            fields.read("element") { try CardReader.element($0, label: "element", reading: fields.reading) }
        }
    }

    /// Encodes an element of the card format.
    public func encode(to encoder: any Encoder) throws { try Tree(json).encode(to: encoder) }
}

extension Transform: Codable {
    /// Decodes a transform of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: "transform", in: .shape) { $0.transform() }
    }

    /// Encodes a transform of the card format.
    public func encode(to encoder: any Encoder) throws { try Tree(json).encode(to: encoder) }
}

extension Paint: Codable {
    /// Decodes a paint of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: "color", in: .shape) { $0.paint("color") }
    }

    /// Encodes a paint of the card format.
    public func encode(to encoder: any Encoder) throws { try Tree(json).encode(to: encoder) }
}

extension Color: Codable {
    /// Decodes a colour of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: "color", in: .shape) { $0.read("color") { try $0.color() } }
    }

    /// Encodes a colour of the card format.
    public func encode(to encoder: any Encoder) throws { try Tree(json).encode(to: encoder) }
}

private func decode<Value>(_ decoder: any Decoder, as key: String, in keys: Keys, _ read: (Fields) -> Value?) throws
    -> Value
{
    let reading = Reading(Origin())
    let value = read(
        try Fields(JSON(.object([.init(key, Tree(from: decoder).json)])), keys: keys, label: "", reading: reading))
    guard !reading.diagnostics.hasErrors else { throw CardError(reading.diagnostics) }
    guard let value else { throw CardError("the \(key) is null", hint: "give a value") }
    return value
}

private struct Tree: Codable {
    let json: JSON

    init(_ json: JSON) { self.json = json }

    init(from decoder: any Decoder) throws {
        let single = try decoder.singleValueContainer()
        if let members = try? single.decode([String: Tree].self) {
            json = JSON(.object(members.sorted { $0.key < $1.key }.map { JSON.Member($0.key, $0.value.json) }))
        } else if let items = try? single.decode([Tree].self) {
            json = JSON(items.map(\.json))
        } else if single.decodeNil() {
            json = JSON(.null)
        } else {
            json =
                try (try? JSON(single.decode(String.self))) ?? (try? JSON(single.decode(Bool.self)))
                ?? JSON(single.decode(Double.self))
        }
    }

    func encode(to encoder: any Encoder) throws {
        var single = encoder.singleValueContainer()
        switch json.value {
        case .null: try single.encodeNil()
        case .bool(let flag): try single.encode(flag)
        case .number(let text): try single.encode(Double(text))
        case .string(let text): try single.encode(text)
        case .array(let items): try single.encode(items.map(Tree.init))
        case .object(let members):
            try single.encode(Dictionary(members.map { ($0.key, Tree($0.value)) }) { _, last in last })
        }
    }
}
