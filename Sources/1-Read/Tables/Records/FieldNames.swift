import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// Gathers the names of the fields of JSON records, in the order and spelling in which they first appear.
struct FieldNames {
    /// Records whose keys are themselves data would otherwise fill the memory.
    private static let limit = 10_000

    /// Nested ones have dots.
    private(set) var names: [String] = []
    private var lowercasedNames: Set<String> = []

    init(of records: some Sequence<JSON>) {
        for record in records {
            add(from: record)
        }
    }

    private mutating func add(from json: JSON, prefix: String = "") {
        for item in json.items ?? [] {
            add(from: item, prefix: prefix)
        }
        for member in json.members ?? [] where names.count < Self.limit {
            let name = prefix + member.key.trimmed
            if lowercasedNames.insert(name.lowercased()).inserted { names.append(name) }
            if member.value.text == nil { add(from: member.value, prefix: name + ".") }
        }
    }
}
