import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTestSupport
import CardPressTextFormats
import Foundation
import Testing

/// docs/card.schema.json is made here, from the declarations of the keys. `make schema` writes it.
struct SchemaTests {
    @Test func theSchemaIsWhatTheDeclarationsGive() throws {
        let path = project + "/docs/card.schema.json"
        var maker = SchemaMaker()
        let text = maker.schema().written() + "\n"
        if ProcessInfo.processInfo.environment["CARDPRESS_RECORD"] == "1" { try OutputFile.write(text, to: path) }

        let isCurrent = try String(contentsOfFile: path, encoding: .utf8) == text
        #expect(isCurrent, "run `make schema`")
    }
}

/// Each kind of object has a definition, and so has each key, which several objects may share.
private struct SchemaMaker {
    private static let objects: [(name: String, keys: KeySet, required: [AnyKey])] =
        [("card", .card, [])] + ElementKind.allCases.map { ($0.rawValue, $0.keys, $0 == .shape ? [] : [$0.key]) } + [
            ("style", .anyElement, []), ("transform", .transform, []), ("shadow", .shadow, []), ("border", .border, []),
            ("gradient", .gradient, []), ("sides", .sides, []), ("framePath", .framePath, [ShapeElement.keys.path]),
            ("icon", .icon, [Icon.keys.image]),
        ]

    /// What may stand for any value: a placeholder, or null, which switches off a style's key.
    private static let open = JSON(object: ["type": ["string", "null"].json, "pattern": JSON(#"\{\{"#)])

    private var keyNames: [AnyKey: String] = [:]
    private var keyDefinitions: [JSON.Member] = []

    mutating func schema() -> JSON {
        let objects = Self.objects.map { JSON.Member($0.name, object($0.keys, named: $0.name, required: $0.required)) }
        let styled = JSON(object: ["$ref": JSON("#/$defs/style"), "required": [Element.keys.style.name].json])
        let colorPart = JSON(object: ["type": JSON("number"), "exclusiveMaximum": JSON(2)])
        let values = JSON(object: [
            "element": anyOf(ElementKind.allCases.map { reference($0.rawValue) } + [styled]),
            "length": anyOf([type("number"), text(matching: "^ *[-+]?[0-9.]+ *(px|mm|cm|in|pt|%)? *$")]),
            "color": anyOf([type("string"), list(of: anyOf([colorPart, reference("numberText")]), count: 3...4)]),
            "numberText": text(matching: "^ *[-+]?[0-9.]+%? *$"),
            "open": Self.open,
        ])

        let cards = list(of: reference("card"))
        let deck = JSON(object: [
            "$schema": type("string"), "version": JSON(object: ["const": JSON(1)]), "cards": cards,
        ])
        return JSON(object: [
            "$schema": JSON("https://json-schema.org/draft/2020-12/schema"),
            "$comment": JSON("Generated from the declarations of the keys by `make schema`."),
            "title": JSON("cardpress card, template or deck"),
            "anyOf": JSON([reference("card"), cards, closed(deck, required: ["cards"])]),
            "$defs": JSON(.object(objects + keyDefinitions + (values.members ?? []))),
        ])
    }

    private mutating func object(_ keys: KeySet, named name: String, required: [AnyKey]) -> JSON {
        let properties = keys.all.map { JSON.Member($0.name, reference(definition(of: $0, in: name))) }
        return closed(JSON(.object(properties)), required: required.map(\.name))
    }

    /// The name of its definition, which is after the first object that has it.
    private mutating func definition(of key: AnyKey, in object: String) -> String {
        if let name = keyNames[key] { return name }
        let name = object + "." + key.name.replacing("$", with: "")
        keyNames[key] = name

        let standard = key.json(in: KeyValues(.card), nested: \.json)
        let isTold = standard.map { $0.isTrue || $0.text != nil } == true && standard?.members?.isEmpty != true
        let about = JSON(object: ["description": JSON(key.help), "default": isTold ? standard : nil])
        keyDefinitions.append(
            JSON.Member(name, JSON(object: [:], and: (about.members ?? []) + (part(key.form).members ?? []))))
        return name
    }

    /// A whole value or a part of one, which may be left open.
    private func part(_ form: ValueForm) -> JSON { anyOf(choices(form) + [reference("open")]) }

    private func choices(_ form: ValueForm) -> [JSON] {
        switch form {
        case .words: [type("string"), type("number")]
        case .text: [type("string")]
        case .pattern(let pattern): [text(matching: pattern)]
        case .flag: [type("boolean")]
        case .number(let range): [number(in: range), reference("numberText")]
        case .length: [reference("length")]
        case .color: [reference("color")]
        case .element: [reference("element")]
        case .anything: [JSON(true)]
        case .names(let names): [JSON(object: ["enum": names.json])]
        case .list(let item, let count): [list(of: anyOf(choices(item)), count: count)]
        case .pair(let side): pairs(of: part(side))
        case .map(let value): [JSON(object: ["type": JSON("object"), "additionalProperties": part(value)])]
        case .object(let keys): Self.objects.filter { $0.keys === keys() }.map { reference($0.name) }
        case .oneOf(let forms): forms.flatMap(choices)
        }
    }

    private func pairs(of side: JSON) -> [JSON] {
        let objects = [["x", "y"], ["width", "height"]].map { names in
            JSON(object: [
                "type": JSON("object"), "required": names.json, "maxProperties": JSON(2), "additionalProperties": side,
            ])
        }
        return [JSON(object: ["type": JSON("array"), "items": side, "minItems": JSON(2), "maxItems": JSON(2)])]
            + objects
    }

    private func closed(_ properties: JSON, required: [String]) -> JSON {
        JSON(object: [
            "type": JSON("object"), "properties": properties, "additionalProperties": JSON(false),
            "required": required.isEmpty ? nil : required.json,
        ])
    }

    private func list(of item: JSON, count: ClosedRange<Int>? = nil) -> JSON {
        JSON(object: [
            "type": JSON("array"), "items": anyOf([item, reference("open")]),
            "minItems": count.map { JSON($0.lowerBound) }, "maxItems": count.map { JSON($0.upperBound) },
        ])
    }

    private func number(in range: ClosedRange<Double>?) -> JSON {
        JSON(object: [
            "type": JSON("number"), "minimum": range.map { JSON($0.lowerBound) },
            "maximum": range.map { JSON($0.upperBound) },
        ])
    }

    private func anyOf(_ choices: [JSON]) -> JSON {
        JSON(object: ["anyOf": JSON(choices.flatMap { $0.members?.count == 1 ? $0["anyOf"]?.items ?? [$0] : [$0] })])
    }

    private func text(matching pattern: String) -> JSON {
        JSON(object: ["type": JSON("string"), "pattern": JSON(pattern)])
    }
    private func type(_ name: String) -> JSON { JSON(object: ["type": JSON(name)]) }
    private func reference(_ name: String) -> JSON { JSON(object: ["$ref": JSON("#/$defs/" + name)]) }
}
