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
        "csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xls", "ods", "numbers", "apkg",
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

        if Workbook.isSpreadsheet(blob) {
            let workbook = try Workbook(blob)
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
            use(header)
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

    private mutating func use(_ header: TableSample.Header) {
        columns = header.row.columnNames
        leadingRowCount = header.index + 1
        hasFullRowAboveHeader = header.hasFullRowAbove
    }

    /// Takes a pass over the file, to find the widest row.
    private func numberedColumns() -> [String] {
        let width = source.allRows().reduce(0) { max($0, $1.cells.count) }
        guard case .sheet(let sheet) = source else { return (0..<width).map { String($0 + 1) } }
        return (0..<width).map { String(sheet.column(inSlot: $0) + 1) }
    }
}
