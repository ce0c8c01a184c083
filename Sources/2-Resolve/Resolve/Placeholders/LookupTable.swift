import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One table of a template's `lookups`.
struct LookupTable: Sendable {
    let name: String
    private let entries: NameIndex<JSON.Member>

    init(_ table: JSON.Member) {
        name = table.key
        entries = NameIndex(table.value.members ?? [], by: \.key)
    }

    /// An empty key need not be in the table.
    func value(for key: String) throws -> JSON {
        if let entry = entries.element(named: key) { return entry.value }
        if key.isEmpty { return JSON("") }
        let keys = entries.elements.map(\.key)
        throw Failure(
            .unknownField, "the lookup \(name.quoted) has no key \(key.quoted)",
            hint: key.guess(among: keys) + "its keys are: " + keys.listedBriefly)
    }
}
