import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// A CSV, TSV or workbook sheet, with its separator and its header found.
package struct Table: Sendable {
    /// Where the rows come from. Text is read afresh for each pass, so it is never all in memory.
    private enum Source {
        case text(DelimitedText)
        case sheet(Sheet)

        func allRows() -> AnyIterator<Row> {
            switch self {
            case .text(let text): AnyIterator(text)
            case .sheet(let sheet): AnyIterator(sheet.rows.makeIterator())
            }
        }
    }

    /// Those that cannot be read are here too, so that they are refused as tables and not as cards.
    package static let suffixes: Set<String> = [
        "csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "xlsb", "ods", "fods", "numbers", "apkg",
    ]

    private static let separatorsByName: [String: UInt8] = [
        "tab": .tab, #"\t"#: .tab, "comma": .comma, "semicolon": .semicolon, "space": .space, "pipe": .bar,
        "colon": .colon,
    ]

    package let path: String
    /// Trimmed. Without a header they are `1`, `2` and so on.
    package private(set) var columns: [String] = []
    /// Nil unless the table is an Anki export with settings at its top.
    package private(set) var anki: AnkiSettings?
    /// Then the header may be a row of data that happens to look like one.
    package private(set) var hasFullRowAboveHeader: Bool = false
    private var source: Source
    /// The header and any titles above it. Empty rows are not counted.
    private var leadingRowCount = 0

    /// `wanted` are the names that the reader hopes for; they tell a header from a title.
    package init(_ blob: Blob, path: String, sheet: String? = nil, options: TableOptions, wanted: Set<String>) throws {
        self.path = path
        let wanted = options.hasHeader ? Set(wanted.map(\.caseFolded)) : []

        if let workbook = try openSpreadsheet(blob, path: path) {
            source = .sheet(try sheet.map(workbook.sheet(named:)) ?? workbook.likeliestSheet(wanted: wanted))
        } else {
            var text = DelimitedText(try options.text(of: blob, path: path), separator: nil)
            let excelSeparator = text.takeExcelSeparator()
            let anki = AnkiSettings(takingFrom: &text)

            let stated = options.separator ?? excelSeparator ?? anki?.separator
            let separator = stated ?? text.guessSeparator(path: path, wanted: wanted)
            source = .text(text.separated(by: separator))
            self.anki = anki
        }

        // An Anki export names its columns in its settings, if at all.
        if options.hasHeader, anki == nil, let header = TableSample(source.allRows()).header(wanted: wanted) {
            if header.row.problem == Limit.tooManyColumns {
                let location = Diagnostic.Location(file: path, line: header.row.line)
                throw CardError([Diagnostic(Limit.tooManyColumns, at: location)])
            }
            columns = header.row.columnNames
            leadingRowCount = header.index + 1
            hasFullRowAboveHeader = header.hasFullRowAbove
        } else {
            dropHeader()
        }
    }

    /// Nil for a workbook, and for text of a single column.
    package var separator: UInt8? {
        guard case .text(let text) = source else { return nil }
        return text.separator
    }

    /// `name` is the character itself, or a word such as `tab`.
    package static func separator(named name: String) -> UInt8? {
        name.utf8.count == 1 ? name.utf8.first : separatorsByName[name.trimmed.lowercased()]
    }

    /// Quizlet writes two columns with tabs, no header, and no settings to say so.
    package var mayBeQuizletExport: Bool {
        guard case .text(let text) = source, text.separator == .tab, anki == nil else { return false }
        return columns.count == 2 || text.hasQuizletsShape
    }

    /// Takes every row as data, by Quizlet's rules for quotes and line breaks.
    package mutating func readAsQuizletExport() {
        if case .text(let text) = source { source = .text(text.asQuizletExport) }
        dropHeader()
    }

    /// Takes every row as data.
    package mutating func dropHeader() {
        columns = anki?.columnNames(separatedBy: separator ?? .tab) ?? numberedColumns()
        leadingRowCount = 0
    }

    /// The rows below the header that are not empty.
    package func rows() -> AnyIterator<Row> {
        let filledRows = source.allRows().lazy.filter { !$0.isEmpty }
        var dataRows = filledRows.dropFirst(leadingRowCount).makeIterator()
        let columnCount = columns.count
        let separator = separator

        return AnyIterator {
            guard var row = dataRows.next() else { return nil }
            // In a workbook, a cell too many is only a remark.
            if let separator, row.problem == nil {
                row.problem = Self.problem(with: row, columnCount: columnCount, separator: separator)
            }
            return row
        }
    }

    private static func problem(with row: Row, columnCount: Int, separator: UInt8) -> Failure? {
        let isTooWide = row.hasText(beyond: columnCount)
        if row.hidesRows(ofWidth: columnCount, separator: separator) {
            let cause = "a quote makes one cell of several lines that look like rows"
            let hint =
                #"delete a stray quote, or write it as "" in a quoted cell; if that is really one cell, "#
                + "put a space after each separator in it"
            return isTooWide
                ? Failure(.invalidSyntax, cause, hint: hint) : Failure(lack: .doubtfulData, cause, hint: hint)
        }
        guard isTooWide else { return nil }
        return Failure(
            .invalidData, "the row has \(row.cells.count) cells and the header \(columnCount)",
            hint: "put quotes around a cell that holds the separator")
    }

    /// Takes a pass over the file, to find the widest row.
    private func numberedColumns() -> [String] {
        let width = source.allRows().reduce(0) { max($0, $1.cells.count) }
        guard case .sheet(let sheet) = source else { return (0..<width).map { String($0 + 1) } }
        return (0..<width).map { String(sheet.column(inSlot: $0) + 1) }
    }
}

/// What a user can say about a table that cannot be told from the file.
package struct TableOptions: Sendable {
    package var encoding: String?
    package var separator: UInt8?
    package var hasHeader: Bool = true

    package init() {}

    /// The text of a data file.
    func text(of blob: Blob, path: String) throws -> TextFile {
        try TextFile(blob, path: path, encoding: encoding ?? TextFile.standardEncoding)
    }
}

/// The first rows of a table that are not empty, from which its header and its separator are told.
struct TableSample {
    /// How much a row looks like the header. More wanted names always beat more filled cells.
    private typealias Likeness = (wantedCount: Int, filledCount: Int)

    /// The row that names the columns.
    struct Header {
        let row: Row
        /// Its place among the rows that are not empty, from 0.
        let index: Int
        /// How many of the wanted names it has.
        let wantedCount: Int
        let isConvincing: Bool
        let hasFullRowAbove: Bool
    }

    private static let rowLimit = 40
    /// A row with this many of the wanted names is the header, whatever is above it.
    private static let convincingNameCount = 2

    let rows: [Row]

    init(_ all: some Sequence<Row>) {
        rows = Array(all.lazy.filter { !$0.isEmpty }.prefix(Self.rowLimit))
    }

    /// `wanted` are case-folded names that the header is hoped to have. Nil when there are no rows.
    func header(wanted: Set<String>) -> Header? {
        guard !rows.isEmpty else { return nil }

        let likenesses: [Likeness] = rows.map { row in
            let names = row.columnNames.filter { $0.utf8.count <= Row.longestName }
            let found = wanted.intersection(names.map(\.caseFolded))
            return (wantedCount: found.count, filledCount: row.filledCount)
        }
        let index = Self.indexByNames(likenesses, wantedTotal: wanted.count) ?? Self.indexByFullness(likenesses)
        return Header(
            row: rows[index], index: index, wantedCount: likenesses[index].wantedCount,
            isConvincing: Self.isConvincing(likenesses[index], wantedTotal: wanted.count),
            hasFullRowAbove: Self.hasFullRow(above: index, in: likenesses))
    }

    /// The fullest row with the most wanted names, and the first of equals.
    private static func indexByNames(_ rows: [Likeness], wantedTotal: Int) -> Int? {
        guard let (index, best) = rows.enumerated().max(by: { $0.element < $1.element }), best.wantedCount > 0 else {
            return nil
        }

        // One name of several, below a row that is as full, is more likely a value.
        return isConvincing(best, wantedTotal: wantedTotal) || !hasFullRow(above: index, in: rows) ? index : nil
    }

    private static func isConvincing(_ row: Likeness, wantedTotal: Int) -> Bool {
        row.wantedCount >= min(convincingNameCount, wantedTotal)
    }

    /// The first row that is more than half as full as the fullest, which passes over titles.
    private static func indexByFullness(_ rows: [Likeness]) -> Int {
        let fullest = rows.map(\.filledCount).max() ?? 0
        return rows.firstIndex { $0.filledCount * 2 > fullest } ?? 0
    }

    private static func hasFullRow(above index: Int, in rows: [Likeness]) -> Bool {
        rows[..<index].contains { $0.filledCount >= rows[index].filledCount }
    }
}
