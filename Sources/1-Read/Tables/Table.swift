import CardModel
import Support
import TextFormats

/// What a user can say about a table that cannot be told from the file.
package struct TableOptions: Sendable {
    package var encoding: String?
    package var separator: UInt8?
    package var hasHeader: Bool = true

    package init() {}
}

/// A CSV, TSV or workbook sheet, with its separator and its header found.
package struct Table: Sendable {
    package let path: String
    /// Trimmed. Without a header they are `1`, `2` and so on.
    package private(set) var columns: [String] = []
    /// The `#name:value` lines of an Anki export.
    package private(set) var settings: [String: String] = [:]
    private(set) var warnings: [Diagnostic] = []
    package private(set) var separator: UInt8?
    private var source: @Sendable () -> AnyIterator<Row> = { AnyIterator { nil } }
    private var skipped = 0
    /// Then the header may be a row of data that happens to look like one.
    package private(set) var hasFullRowAboveHeader = false

    package static let suffixes: Set<String> = [
        "csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods", "numbers", "apkg",
    ]
    private static let separatorNames: [String: UInt8] = [
        "tab": 9, "\\t": 9, "comma": 44, "semicolon": 59, "space": 32, "pipe": 124, "colon": 58,
    ]

    package static func separator(named name: String) -> UInt8? {
        name.utf8.count == 1 ? name.utf8.first : separatorNames[name.trimmed.lowercased()]
    }

    /// `wanted` are the lower-case names that the reader hopes for; they tell a header from a title.
    package init(_ blob: Blob, path: String, sheet: String? = nil, options: TableOptions, wanted: Set<String>) throws {
        self.path = path
        if blob.bytes.starts(with: [0x50, 0x4B, 3, 4]) || blob.bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
            let rows = try Workbook(path: path).rows(ofSheet: sheet)
            source = { AnyIterator(rows.makeIterator()) }
        } else {
            let file = try TextFile(blob, path: path, encoding: options.encoding)
            var text = DelimitedText(file, separator: nil)
            let excel = text.takeLine { $0.lowercased().drop { $0 == "\"" }.hasPrefix("sep=") }.flatMap {
                $0.utf8.drop { $0 != 61 }.dropFirst().first
            }
            while let line = text.takeLine(if: Self.isAnkiSetting), let colon = line.firstIndex(of: ":") {
                settings[line[..<colon].dropFirst().lowercased()] = String(line[colon...].dropFirst())
            }
            text.separator =
                options.separator ?? excel ?? settings["separator"].flatMap {
                    Self.separator(named: $0) ?? Self.separator(named: $0.trimmed)
                }
                ?? Self.guessSeparator(text, path: path, wanted: options.hasHeader ? wanted : [])
            (warnings, separator) = (file.warnings, text.separator)
            source = { [text] in AnyIterator(text) }
        }
        let sample = Self.sample(source())
        guard options.hasHeader, settings.isEmpty, !sample.isEmpty else {
            dropHeader()
            return
        }
        let index = Self.headerIndex(in: sample, wanted: wanted)
        (columns, skipped) = (sample[index].cells.map(Self.columnName), index + 1)
        hasFullRowAboveHeader = sample[..<index].contains { $0.filledCount >= sample[index].filledCount }
    }

    /// Takes every row as data.
    package mutating func dropHeader() {
        let named = settings["columns"]?.utf8.split(separator: separator ?? 9, omittingEmptySubsequences: false).map {
            String(Substring($0)).trimmed
        }
        (columns, skipped) = (named ?? (0..<source().reduce(0) { max($0, $1.cells.count) }).map { String($0 + 1) }, 0)
    }

    /// The rows below the header that are not empty.
    package func rows() -> AnyIterator<Row> {
        var rows = source().lazy.filter { !$0.isEmpty }.dropFirst(skipped).makeIterator()
        return AnyIterator { [count = columns.count, isText = separator != nil] in
            guard var row = rows.next() else { return nil }
            if isText, row.problem == nil, row.cells.dropFirst(count).contains(where: { !$0.trimmed.isEmpty }) {
                row.problem = Failure(
                    "the row has \(row.cells.count) cells and the header \(count)",
                    hint: "put quotes around a cell that holds the separator")
            }
            return row
        }
    }

    /// A header may be wrapped in its cell, or hold a no-break space.
    private static func columnName(_ cell: String) -> String {
        cell.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    }

    private static func isAnkiSetting(_ line: String) -> Bool {
        let names = [
            "separator", "html", "tags", "columns", "notetype", "deck", "notetype column", "deck column", "tags column",
            "guid column", "if matches",
        ]
        return line.first == "#" && names.contains { line.lowercased().hasPrefix("#\($0):") }
    }

    private static func sample(_ rows: some Sequence<Row>) -> [Row] {
        Array(rows.lazy.filter { !$0.isEmpty }.prefix(40))
    }

    private static func matches(_ row: Row, _ wanted: Set<String>) -> Int {
        wanted.intersection(row.cells.map { columnName($0).lowercased() }).count
    }

    /// The fullest row with the most wanted names; failing that, the first that is more than half as full as the fullest.
    private static func headerIndex(in sample: [Row], wanted: Set<String>) -> Int {
        let (scores, filled) = (sample.map { matches($0, wanted) }, sample.map(\.filledCount))
        if let best = sample.indices.min(by: { (scores[$0], filled[$0]) > (scores[$1], filled[$1]) }), scores[best] > 0
        {
            // One name of several, below a row that is as full, is more likely a value.
            if scores[best] >= min(2, wanted.count) || filled[..<best].allSatisfy({ $0 < filled[best] }) { return best }
        }
        return filled.firstIndex { $0 * 2 > filled.max() ?? 0 } ?? 0
    }

    /// The one that shows the most wanted names, and then gives the most rows of one width.
    private static func guessSeparator(_ text: DelimitedText, path: String, wanted: Set<String>) -> UInt8? {
        var tabbed = text
        tabbed.separator = 9
        let widths = Set(sample(tabbed).map(\.cells.count))
        if widths.count == 1, widths != [1] { return 9 }
        let prefersTab = FilePath.suffix(of: path) != "csv"
        let scored = (prefersTab ? [9, 44, 59, 124] : [44, 59, 9, 124] as [UInt8]).map { separator in
            var text = text
            text.separator = separator
            let rows = sample(text)
            let header = rows.isEmpty ? nil : rows[headerIndex(in: rows, wanted: wanted)]
            let (found, width) = (header.map { matches($0, wanted) } ?? 0, header?.cells.count ?? 0)
            return (
                separator: width > 1 ? separator : nil, found: found,
                even: width > 1 ? rows.count { $0.cells.count == width } : 0
            )
        }
        return scored.min { ($0.found, $0.even) > ($1.found, $1.even) }?.separator
    }
}
