import CardPressSupport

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

    /// Any other line that starts with `#` is a comment, but only these make a table an Anki export.
    private static let names: [String] =
        ["separator", "html", "tags", "columns", "notetype", "deck", "if matches"]
        + Metadata.allCases.map(\.settingName)

    /// By lower-case name.
    private var values: [String: String] = [:]

    /// Takes the settings from the start of `text`, which is then read by Anki's rules. Nil when it has none.
    init?(takingFrom text: inout DelimitedText) {
        var ahead = text
        while let line = ahead.takeLine(if: { $0.utf8.first == .hash }) {
            guard let colon = line.firstIndex(of: ":") else { continue }
            let name = line[..<colon].dropFirst().lowercased()
            guard Self.names.contains(name) else { continue }
            values[name] = String(line[colon...].dropFirst())
            text = ahead
        }
        if values.isEmpty { return nil }
        text.dialect = .anki(startsWithGUID: column(of: .guid) == 1)
    }

    /// Whether the fields hold HTML rather than plain text.
    package var isHTML: Bool { word(of: "html")?.lowercased() == "true" }

    /// The tags of every note, with spaces between them.
    package var tags: String? { values["tags"] }

    /// The columns that are not fields of the note, counted from 1.
    package var metadataColumns: Set<Int> { Set(Metadata.allCases.compactMap(column)) }

    /// Counts from 1, and may lie beyond the table's last column. Nil when the export names none.
    package func column(of metadata: Metadata) -> Int? {
        guard let text = word(of: metadata.settingName), let column = Int(text), column > 0 else { return nil }
        return column
    }

    /// It is a word such as `tab`, or the character itself, which may be a tab or a space.
    var separator: UInt8? {
        guard let value = values["separator"] else { return nil }
        let spellings = [value, value.trimmed, word(of: "separator") ?? ""]
        return spellings.compactMap(Table.separator(named:)).first
    }

    /// A column without a name has its number.
    func columnNames(separatedBy separator: UInt8) -> [String]? {
        guard let line = values["columns"] else { return nil }
        let names = Row(cells: DelimitedText.cells(of: line, separator: separator), line: 0).columnNames
        return zip(1..., names).map { number, name in name.isEmpty ? String(number) : name }
    }

    /// A value of one word, without the separators that a spreadsheet adds to the line.
    private func word(of name: String) -> String? {
        values[name].map { String($0.trimmed.prefix { $0.isLetter || $0.isNumber }) }
    }
}
