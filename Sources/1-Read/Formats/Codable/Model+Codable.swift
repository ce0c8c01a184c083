import CardPressModel
import CardPressTextFormats

// Coding goes through the one reader and writer, so `JSONEncoder` writes card JSON and `JSONDecoder` reads it.

extension Card: Codable {
    /// Decodes the card format.
    public init(from decoder: any Decoder) throws {
        self = try CardReader.read(CodableJSON(from: decoder).json, origin: Origin()).soundCard()
    }

    /// Encodes the card format.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension Element: Codable {
    /// Decodes an element of the card format.
    public init(from decoder: any Decoder) throws {
        let json = try CodableJSON(from: decoder).json
        self = try decodedValue(named: "element") { log in
            guard !json.isNull else { return nil }
            do {
                return try log.keepingWarnings(in: \Element.origin) {
                    try ElementReader.element(json, label: "element", log: log)
                }
            } catch {
                log.fail(error, label: "element", at: json.position, provenance: json.provenance)
                return nil
            }
        }
    }

    /// Encodes an element of the card format.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension Transform: Codable {
    /// Decodes a transform of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: .transform) { $0.transform() }
    }

    /// Encodes a transform of the card format.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension Paint: Codable {
    /// Decodes a paint of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: .color) { $0.paint(.color) }
    }

    /// Encodes a paint of the card format.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

extension Color: Codable {
    /// Decodes a colour of the card format.
    public init(from decoder: any Decoder) throws {
        self = try decode(decoder, as: .color) { fields in fields.read(.color) { try $0.asColor() } }
    }

    /// Encodes a colour of the card format.
    public func encode(to encoder: any Encoder) throws { try CodableJSON(json).encode(to: encoder) }
}

/// Reads a lone value as if it stood under `key` in a shape, which has both a transform and a paint.
private func decode<Value>(_ decoder: any Decoder, as key: Key, _ read: (Fields) -> Value?) throws -> Value {
    let shape = JSON(.object([JSON.Member(key.rawValue, try CodableJSON(from: decoder).json)]))
    return try decodedValue(named: key.rawValue) { log in
        read(try Fields(shape, keys: .shape, label: "", log: log))
    }
}

/// `read` gives nil for a null.
private func decodedValue<Value>(named name: String, _ read: (ReadingLog) throws -> Value?) throws -> Value {
    let log = ReadingLog(Origin())
    let value = try read(log)
    guard !log.diagnostics.hasErrors else { throw CardError(log.diagnostics) }
    guard let value else { throw CardError(.invalidValue, "the \(name) is null", hint: "give a value") }
    return value
}
