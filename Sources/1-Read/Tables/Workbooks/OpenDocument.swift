import CardPressSupport
import CardPressTextFormats

/// LibreOffice's spreadsheets: an ods file, or the same as flat XML in an fods file. Section numbers are those of
/// OpenDocument 1.3, part 3.
///
/// A cell is stored as it is shown, beside its value, so no number format has to be applied.
struct OpenDocument: Spreadsheet {
    /// The root element is looked for within this many bytes.
    private static let openingLength = 512
    private static let chunkSize = 1 << 20

    let tabs: [SheetTab]
    private let sheets: [Sheet]

    static func isFlat(_ blob: Blob) -> Bool {
        let opening = blob.bytes.prefix(openingLength)
        return opening.first { UTF8.isASCII($0) && $0 > .space } == .lessThan
            && opening.contains("<office:document".utf8)
    }

    /// Nil if it is another kind of zip file.
    init?(_ archive: ZipArchive) throws {
        guard let part = try archive.read("content.xml", into: ContentPart()), !part.tabs.isEmpty else { return nil }
        try self.init(part)
    }

    init(flat blob: Blob) throws {
        var part = ContentPart()
        let reader = XMLReader(keepsPrefixes: ContentPart.keepsPrefixes) { part.take($0) }
        do {
            for start in stride(from: 0, to: blob.bytes.count, by: Self.chunkSize) {
                let chunk = UnsafeBufferPointer(rebasing: blob.bytes[start...].prefix(Self.chunkSize))
                try reader?.read(UnsafeRawBufferPointer(chunk), isLast: start + chunk.count == blob.bytes.count)
            }
        } catch let error as XMLError {
            throw Failure(
                .invalidData, "the workbook is damaged (line \(error.line): \(error.reason))", hint: "save it again")
        }
        try self.init(part)
    }

    private init(_ part: ContentPart) throws {
        if let failure = part.failure { throw failure }
        tabs = part.tabs
        sheets = part.sheets
    }

    func sheet(of tab: SheetTab) -> Sheet { sheets[tab.place] }
}

/// Gathers the sheets (9.1). Equal neighbours are stored once with a count, up to a million empty rows at the end.
private struct ContentPart: XMLPart {
    /// A cell that is not empty, and the columns that it is repeated over.
    private struct Repeated {
        let shown: ShownValue
        let columns: Range<Int>
    }

    static let keepsPrefixes = true
    /// A row takes as much memory as this many cells.
    private static let cellsPerRow = 16
    /// No count is taken as higher, so no sum of them overflows.
    private static let mostRepeats = 1 << 30

    private(set) var tabs: [SheetTab] = []
    private(set) var sheets: [Sheet] = []
    private(set) var failure: Failure?
    private var styles = OpenStyles()
    /// Of all sheets together, which are in memory at once.
    private var cellCount = 0
    /// How deep it is in elements whose tables are none of the sheets.
    private var foreignDepth = 0

    private var sheet = Sheet()
    /// The style of the cells that have none, and the first column to which it no longer applies.
    private var columnStyles: [(name: String?, end: Int)] = []
    private var merges: [(column: Int, lines: ClosedRange<Int>)] = []
    private var line = 1
    private var rowRepeats = 1
    private var row: [Repeated] = []
    private var column = 0
    private var cell: OpenCell?

    mutating func take(_ event: XMLEvent) {
        guard failure == nil else { return }
        if let isFinished = cell?.take(event, styles: styles) {
            if isFinished { finishCell() }
            return
        }

        switch event {
        case .open("table:shapes", _), .open("table:dde-links", _), .open("table:tracked-changes", _): foreignDepth += 1
        case .close("table:shapes", _), .close("table:dde-links", _), .close("table:tracked-changes", _):
            foreignDepth -= 1
        case _ where foreignDepth > 0:
            break
        case .open("table:table", let attributes): startSheet(attributes)
        case .close("table:table", _): finishSheet()
        case .open("table:table-column", let attributes):
            let end = (columnStyles.last?.end ?? 0) + Self.count(attributes["table:number-columns-repeated"])
            columnStyles.append((attributes["table:default-cell-style-name"], end))
        case .open("table:table-row", let attributes):
            rowRepeats = Self.count(attributes["table:number-rows-repeated"])
            row = []
            column = 0
        case .close("table:table-row", _): finishRow()
        case .open("table:table-cell", let attributes): cell = OpenCell(attributes: attributes)
        case .open("table:covered-table-cell", let attributes): cell = OpenCell(attributes: attributes, isCovered: true)
        default: styles.take(event)
        }
    }

    private static func count(_ attribute: String?) -> Int {
        attribute.flatMap { Double($0) }.map { Int($0, within: 1...mostRepeats) } ?? 1
    }

    private mutating func startSheet(_ attributes: [String: String]) {
        let isHidden = styles.hidden.contains(attributes["table:style-name"] ?? "")
        tabs.append(SheetTab(name: attributes["table:name"] ?? "", isHidden: isHidden, place: tabs.count))
        sheets.append(Sheet())
        sheet = Sheet()
        columnStyles = []
        merges = []
        line = 1
    }

    private mutating func finishSheet() {
        for merge in merges {
            sheet.merge(column: merge.column, from: merge.lines.lowerBound, to: merge.lines.upperBound)
        }
        if sheet.isTooLarge { failure = Sheet.tooManyCells }
        if !sheets.isEmpty { sheets[sheets.count - 1] = sheet }
    }

    private mutating func finishCell() {
        guard let cell = cell.take() else { return }
        let columns = column..<column + Self.count(cell.attributes["table:number-columns-repeated"])
        column = columns.upperBound

        let shown = cell.shown(
            inFont: styles.traits(of: cell.attributes["table:style-name"] ?? columnStyle(at: columns.lowerBound)))
        guard shown != ShownValue(text: "") else { return }
        cellCount += shown.text.utf8.count / MemoryLayout<String>.stride
        if columns.upperBound > Limit.columns { failure = Limit.tooManyColumns }
        row.append(Repeated(shown: shown, columns: columns))

        let height = Self.count(cell.attributes["table:number-rows-spanned"])
        if height > 1 { merges.append((columns.lowerBound, line...line + height - 1)) }
    }

    private func columnStyle(at column: Int) -> String? {
        columnStyles.prefix(Limit.columns).first { column < $0.end }?.name
    }

    private mutating func finishRow() {
        defer { line += rowRepeats }
        guard !row.isEmpty else { return }
        cellCount += rowRepeats * row.reduce(Self.cellsPerRow) { $0 + $1.columns.count }
        guard cellCount <= Sheet.cellLimit else { return failure = Sheet.tooManyCells }

        sheet.startRow(number: line)
        for cell in row {
            for column in cell.columns {
                sheet.set(cell.shown, inColumn: column)
            }
        }
        sheet.finishRow(copies: rowRepeats)
    }
}
