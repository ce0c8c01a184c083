import CardModel
import Support
import TextFormats

/// One table of a template's `lookups`.
struct LookupTable: Sendable {
    let name: String
    let entries: [JSON.Member]

    /// An empty key need not be in the table.
    func value(for key: String) throws -> JSON {
        if let entry = entries.last(named: key, by: { $0.key }) { return entry.value }
        if key.isEmpty { return JSON("") }
        throw Failure(
            .unknownField, "the lookup \(name.quoted) has no key \(key.quoted)",
            hint: key.guess(among: entries.map(\.key)) + "its keys are: " + entries.map(\.key).listedBriefly)
    }
}
