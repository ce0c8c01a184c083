import CardPressModel
import CardPressTextFormats

/// Carries any JSON value through an `Encoder` or a `Decoder`. The order of an object's members is lost.
struct CodableJSON: Codable {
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
