import CardModel
import Support
import TextFormats

/// One table of a template's `lookups`.
struct LookupTable: Sendable {
    private static let mostKeysListed = 40

    let name: String
    let entries: [JSON.Member]

    /// A key of the very same spelling wins over one in another letter case. An empty key need not be in the table.
    func value(for key: String) throws -> JSON {
        if let exact = entries.last(where: { $0.key == key }) { return exact.value }
        let lower = key.lowercased()
        if let folded = entries.last(where: { $0.key.lowercased() == lower }) { return folded.value }
        if key.isEmpty { return JSON("") }
        throw Failure(
            "the lookup \(name.quoted) has no key \(key.quoted)",
            hint: "its keys are: " + entries.prefix(Self.mostKeysListed).map(\.key).joinedAsList)
    }
}
