import CardPressSupport

/// The rows of a workbook's sheet that are not empty.
///
/// A row holds only those far columns in which some cell has a value, so a remark in column XFD costs one cell and
/// not 16,000. Where a column's cells lie in `Row.cells` is its *slot*.
struct Sheet: Sendable {
    /// Each of these has the slot of its own number, used or not.
    private static let nearColumnCount = 64
    /// The empty cells within a row take memory too.
    private static let cellLimit = Limit.fileBytes / MemoryLayout<String>.stride

    static let tooManyCells = Failure(
        .limitExceeded, "the sheet has more than the limit of \(cellLimit.grouped) cells", hint: "split it into several"
    )

    private(set) var rows: [Row] = []
    /// In the order of their slots.
    private var farColumns: [Int] = []
    private var farSlots: [Int: Int] = [:]
    private var cellCount = 0
    /// Made when it is first needed, which is after the last row.
    private var indicesByLine: [Int: Int] = [:]
    /// The row that `set` adds to.
    private var row = Row(cells: [], line: 0)

    /// Then `rows` lacks the cells beyond the limit.
    var isTooLarge: Bool { cellCount > Self.cellLimit }

    /// Both count from 0.
    func column(inSlot slot: Int) -> Int {
        slot < Self.nearColumnCount ? slot : farColumns[slot - Self.nearColumnCount]
    }

    /// A row that gives no number follows the one before.
    mutating func startRow(number: Int?) {
        row = Row(cells: [], line: number ?? row.line + 1)
    }

    mutating func set(_ shown: ShownValue, inColumn column: Int) {
        guard shown != ShownValue(text: ""), !isTooLarge else { return }
        let slot = slot(ofColumn: column) ?? addFarColumn(column)
        cellCount += max(1, slot + 1 - row.cells.count)
        row[slot] = shown
    }

    mutating func finishRow() {
        if !row.isEmpty { rows.append(row) }
    }

    /// Copies the value of a merged range down its first column. A row that is empty otherwise stays so, since it only
    /// makes the row above taller.
    mutating func merge(from first: CellReference, to last: CellReference) {
        guard let top = first.row, let bottom = last.row, let slot = slot(ofColumn: first.column) else { return }
        guard let start = index(ofLine: top) else { return }

        let shown = rows[start][slot]
        var index = start + 1
        while index < rows.count, rows[index].line <= bottom, !isTooLarge {
            cellCount += max(1, slot + 1 - rows[index].cells.count)
            rows[index][slot] = shown
            index += 1
        }
    }

    /// A picture that floats over an empty cell is meant as its content. Over a filled cell, or away from the rows, it
    /// is a preview or a logo.
    mutating func anchorPicture(inColumn column: Int, line: Int) {
        guard !isTooLarge, let index = index(ofLine: line), let slot = slot(ofColumn: column),
            rows[index][slot].text.isEmpty
        else { return }
        cellCount += max(1, slot + 1 - rows[index].cells.count)
        rows[index][slot] = .picture
    }

    private mutating func index(ofLine line: Int) -> Int? {
        if indicesByLine.isEmpty {
            indicesByLine = Dictionary(zip(rows.map(\.line), 0...)) { first, _ in first }
        }
        return indicesByLine[line]
    }

    /// Nil for a far column that is empty so far.
    private func slot(ofColumn column: Int) -> Int? {
        column < Self.nearColumnCount ? column : farSlots[column]
    }

    private mutating func addFarColumn(_ column: Int) -> Int {
        let slot = Self.nearColumnCount + farColumns.count
        farColumns.append(column)
        farSlots[column] = slot
        return slot
    }
}
