import CardPressSupport
import CardPressTextFormats

/// The rows of a workbook's sheet that are not empty.
///
/// A row holds only those far columns in which some cell has a value, so a remark in column XFD costs one cell and
/// not 16,000. Where a column's cells lie in `Row.cells` is its *slot*.
struct Sheet: Sendable {
    /// Each of these has the slot of its own number, used or not.
    private static let nearColumnCount = 64
    /// The empty cells within a row take memory too.
    static let cellLimit = Limit.fileBytes / MemoryLayout<String>.stride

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

    /// Further `copies` of it take the lines that follow.
    mutating func finishRow(copies: Int = 1) {
        guard !row.isEmpty else { return }
        for offset in 0..<copies {
            rows.append(row)
            rows[rows.count - 1].line += offset
        }
    }

    /// Copies the value of a merged range down its first column. A row that is empty otherwise stays so, since it only
    /// makes the row above taller.
    mutating func merge(column: Int, from top: Int, to bottom: Int) {
        guard let slot = slot(ofColumn: column), let start = index(ofLine: top) else { return }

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

/// Gathers one sheet, as the text that its cells show (section 18.3).
struct SheetPart: XMLPart {
    private(set) var sheet = Sheet()
    /// Leads to the part that holds its floating pictures.
    private(set) var drawingID: String?
    private let formatter: CellFormatter

    /// From 0. Nil before the row's first cell.
    private var column: Int?
    private var cell = Cell(attributes: [:])
    private var inlineText = RichTextReader()

    init(formatter: CellFormatter) {
        self.formatter = formatter
    }

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("row", let attributes): startRow(attributes)
        case .open("c", let attributes): startCell(attributes)
        case .close("v", let text): cell.value = text
        case .close("f", let text): cell.formula = text
        case .close("is", _): cell.inlineText = inlineText.finish()
        case .close("c", _): if let column { sheet.set(formatter.show(cell), inColumn: column) }
        case .close("row", _): sheet.finishRow()
        case .open("mergeCell", let attributes): merge(attributes["ref"] ?? "")
        case .open("drawing", let attributes): drawingID = attributes["id"]
        default: inlineText.take(event)
        }
    }

    private mutating func startRow(_ attributes: [String: String]) {
        let number = attributes["r"].flatMap { Int32($0) }
        sheet.startRow(number: number.map(Int.init))
        column = nil
    }

    /// A cell that gives no reference follows the one before.
    private mutating func startCell(_ attributes: [String: String]) {
        let following = column.map { $0 + 1 } ?? 0
        column = attributes["r"].flatMap { CellReference($0) }?.column ?? following
        cell = Cell(attributes: attributes)
    }

    /// `range` is written as in `A2:B3`.
    private mutating func merge(_ range: String) {
        let corners = range.split(separator: ":").compactMap { CellReference($0) }
        guard corners.count == 2, let top = corners[0].row, let bottom = corners[1].row else { return }
        sheet.merge(column: corners[0].column, from: top, to: bottom)
    }
}

/// Finds the cells on which a sheet's floating pictures are anchored (section 20.5).
struct DrawingPart: XMLPart {
    /// The column counts from 0, and the row from 1.
    private(set) var pictureCells: [(column: Int, row: Int)] = []
    /// The top left cell of the object that is being read, counted from 0.
    private var column: Int32?
    private var row: Int32?

    mutating func take(_ event: XMLEvent) {
        switch event {
        // The bottom right cell comes second.
        case .close("col", let text):
            column = column ?? Int32(text)
        case .close("row", let text):
            row = row ?? Int32(text)
        case .close("pic", _):
            if let column, let row, column >= 0 { pictureCells.append((Int(column), Int(row) + 1)) }
        case .close("oneCellAnchor", _), .close("twoCellAnchor", _):
            column = nil
            row = nil
        default:
            break
        }
    }
}

/// The place of a cell, as in `B7`.
struct CellReference {
    /// The last column is XFD.
    private static let longestColumnName = 3
    private static let columnLetters = UInt8(ascii: "A")...UInt8(ascii: "Z")

    /// 0 for `A7`, and 26 for `AA7`.
    let column: Int
    /// From 1. Nil when it names none.
    let row: Int?

    init?(_ text: some StringProtocol) {
        let letters = text.utf8.prefix { Self.columnLetters.contains($0) }.prefix(Self.longestColumnName)
        guard !letters.isEmpty else { return nil }

        let number = letters.reduce(0) { number, letter in
            number * Self.columnLetters.count + Int(letter - Self.columnLetters.lowerBound) + 1
        }
        column = number - 1
        row = Int(text[letters.endIndex...])
    }
}
