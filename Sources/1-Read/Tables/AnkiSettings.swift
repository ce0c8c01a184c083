import Support

/// What the `#name:value` lines at the top of an Anki export say.
package struct AnkiSettings: Sendable {
    /// What a column can hold other than a field of the note. The raw value is Anki's word for it.
    package enum Metadata: String, CaseIterable, Sendable {
        case guid
        case noteType = "notetype"
        case deck
        case tags

        fileprivate var settingName: String { rawValue + " column" }
    }

    /// Any other line that starts with `#` is a row of the table.
    private static let names: [String] =
        ["separator", "html", "tags", "columns", "notetype", "deck", "if matches"]
        + Metadata.allCases.map(\.settingName)

    /// By lower-case name.
    private var values: [String: String] = [:]

    /// Takes the settings from the start of `text`. Nil when it has none.
    init?(takingFrom text: inout DelimitedText) {
        while let line = text.takeLine(if: Self.isSetting), let colon = line.firstIndex(of: ":") {
            let name = line[..<colon].dropFirst().lowercased()
            values[name] = String(line[colon...].dropFirst())
        }
        if values.isEmpty { return nil }
    }

    /// Whether the fields hold HTML rather than plain text.
    package var isHTML: Bool { values["html"]?.trimmed.lowercased() == "true" }

    /// The columns that are not fields of the note, counted from 1.
    package var metadataColumns: Set<Int> { Set(Metadata.allCases.compactMap(column)) }

    /// Counts from 1, and may lie beyond the table's last column. Nil when the export names none.
    package func column(of metadata: Metadata) -> Int? {
        guard let text = values[metadata.settingName], let column = Int(text.trimmed), column > 0 else { return nil }
        return column
    }

    /// The value is tried as it stands first, since a tab or a space may be the separator itself.
    var separator: UInt8? {
        guard let name = values["separator"] else { return nil }
        return Table.separator(named: name) ?? Table.separator(named: name.trimmed)
    }

    func columnNames(separatedBy separator: UInt8) -> [String]? {
        let names = values["columns"]?.utf8.split(separator: separator, omittingEmptySubsequences: false)
        return names?.map { Substring($0).trimmed }
    }

    private static func isSetting(_ line: String) -> Bool {
        line.first == "#" && names.contains { line.lowercased().hasPrefix("#\($0):") }
    }
}
