import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One table of a template's `lookups`.
struct LookupTable: Sendable {
    private enum Entries {
        case written(NameIndex<JSON.Member>)
        case rows(RecordIndex)
    }

    /// A hint is looked for among no more keys, since every card may need one.
    private static let mostKeysGuessed = 2000

    let name: String
    private let entries: Entries

    init(_ table: JSON.Member) {
        name = table.key
        entries = .written(NameIndex(table.value.members ?? [], by: \.key))
    }

    init(name: String, rows: RecordIndex) {
        self.name = name
        entries = .rows(rows)
    }

    /// Nil if it has no such key. In a file of two columns the entry is the second cell, and otherwise the whole row.
    func value(for key: String, use: ShownValue.Use, context: inout RecordContext) throws -> JSON? {
        switch entries {
        case .written(let entries):
            return entries.element(named: key)?.value
        case .rows(let rows):
            guard let row = try rows.record(for: key) else { return nil }
            context.usedRow = row.location
            context.warn(of: row.problems)

            let columns = rows.records.fieldNames
            guard columns.count != 2 else { return context.values(of: columns[1], in: row, for: use).json }
            return JSON(
                .object(
                    columns.compactMap { column in
                        row.fields.field(named: column).map { _ in
                            JSON.Member(column, context.values(of: column, in: row, for: .text).json)
                        }
                    }))
        }
    }

    func lack(of key: String) -> Failure {
        let (keys, place): ([String], String) =
            switch entries {
            case .written(let entries): (entries.elements.map(\.key), "")
            case .rows(let rows): (Array(rows.keys.prefix(Self.mostKeysGuessed)), " in \(rows.records.path)")
            }
        return Failure(
            .unknownField, "the lookup \(name.quoted) has no key \(key.quoted)\(place)",
            hint: key.guess(among: keys) + "its keys are: " + keys.listedBriefly)
    }
}
