import CardPressTextFormats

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
