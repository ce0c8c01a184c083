import Support

/// The rows of one sheet, as the text that their cells show (section 18.3).
struct SheetPart: XMLPart {
    /// A small file can name cells that lie far apart, and the empty ones between them take memory too.
    private static let cellLimit = Limit.fileBytes / MemoryLayout<String>.stride
    /// The last column is XFD.
    private static let longestColumnName = 3
    private static let columnLetters = UInt8(ascii: "A")...UInt8(ascii: "Z")

    /// Those that are not empty.
    private(set) var rows: [Row] = []
    private let formatter: CellFormatter
    private var cellCount = 0

    private var row = Row(cells: [], line: 0)
    /// From 0. Nil before the row's first cell.
    private var column: Int?
    private var cell = Cell(attributes: [:])
    private var inlineText = RichText()

    init(formatter: CellFormatter) {
        self.formatter = formatter
    }

    /// Then `rows` lacks the cells beyond the limit.
    var isTooLarge: Bool { cellCount > Self.cellLimit }

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("row", let attributes): startRow(attributes)
        case .open("c", let attributes): startCell(attributes)
        case .close("v", let text): cell.value = text
        case .close("f", _): cell.hasFormula = true
        case .close("is", _): cell.value = inlineText.finish()
        case .close("c", _): finishCell()
        case .close("row", _) where !row.isEmpty: rows.append(row)
        default: inlineText.take(event)
        }
    }

    /// A row that gives no number follows the one before.
    private mutating func startRow(_ attributes: [String: String]) {
        let number = attributes["r"].flatMap { Int32($0) }
        row = Row(cells: [], line: number.map(Int.init) ?? row.line + 1)
        column = nil
    }

    /// A cell that gives no reference follows the one before.
    private mutating func startCell(_ attributes: [String: String]) {
        let following = column.map { $0 + 1 } ?? 0
        column = attributes["r"].flatMap(Self.column(ofReference:)) ?? following
        cell = Cell(attributes: attributes)
    }

    private mutating func finishCell() {
        guard let column, !isTooLarge else { return }

        let shown = formatter.show(cell)
        row.notes[column] = shown.note
        guard !shown.text.isEmpty else { return }

        let missingCount = max(0, column + 1 - row.cells.count)
        row.cells += repeatElement("", count: missingCount)
        row.cells[column] = shown.text
        cellCount += max(1, missingCount)
    }

    /// 0 for `A7`, and 26 for `AA7`.
    private static func column(ofReference reference: String) -> Int? {
        let letters = reference.utf8.prefix { columnLetters.contains($0) }.prefix(longestColumnName)
        guard !letters.isEmpty else { return nil }

        let number = letters.reduce(0) { number, letter in
            number * columnLetters.count + Int(letter - columnLetters.lowerBound) + 1
        }
        return number - 1
    }
}
