import CardPressTextFormats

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
        case .close("c", _): finishCell()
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

    private mutating func finishCell() {
        guard let column else { return }
        sheet.set(formatter.show(cell), inColumn: column)
    }

    /// `range` is written as in `A2:B3`.
    private mutating func merge(_ range: String) {
        let corners = range.split(separator: ":").compactMap { CellReference($0) }
        guard corners.count == 2 else { return }
        sheet.merge(from: corners[0], to: corners[1])
    }
}
