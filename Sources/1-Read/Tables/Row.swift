import CardPressSupport

/// One row of a table, as it was typed.
package struct Row: Sendable {
    /// In bytes. A longer cell is no name that anyone types, and is not worth tidying.
    static let longestName = 4096
    /// A line of prose with one comma would pass for a row of two.
    private static let leastCellsOfShortRow = 3

    package var cells: [String]
    /// The line it starts on, or its number in a workbook.
    package var line: Int
    /// By column, the cells of which more is known than their text.
    var details: [Int: ShownValue] = [:]
    /// Whether a cell in quotes goes on over a line's end.
    var spansLines = false
    /// Whether a space follows one of its separators.
    var isSpaced = false
    /// Why the row cannot be used, or may not be what was meant.
    var problem: Failure?

    var isEmpty: Bool {
        problem == nil && cells.allSatisfy(\.isBlankCell) && details.values.allSatisfy { $0.note == nil }
    }

    /// The number of cells that hold more than white space.
    var filledCount: Int { cells.count { !$0.isBlankCell } }

    /// The cells as a header's names. A name may be wrapped in its cell, or hold a no-break space.
    var columnNames: [String] {
        cells.map { $0.utf8.count > Self.longestName ? $0 : $0.singleSpaced }
    }

    /// A cell with all that is known of it. Setting one beyond the last adds empty cells before it.
    subscript(column: Int) -> ShownValue {
        get { details[column] ?? ShownValue(text: column < cells.count ? cells[column] : "") }
        set {
            cells += repeatElement("", count: max(0, column + 1 - cells.count))
            cells[column] = newValue.text
            details[column] = newValue.isPlain ? nil : newValue
        }
    }

    /// A stray quote pairs up with a later one, such as an inch mark, and makes one cell of all the rows between. That
    /// is valid CSV, so it shows only in that the cell's lines would be whole rows without the quotes.
    func hidesRows(ofWidth width: Int, separator: UInt8) -> Bool {
        guard spansLines else { return false }
        return cells.enumerated().contains { column, cell in
            let bytes = Array(cell.utf8)
            guard isSpaced || Self.hasSeparatorUnlikeProse(bytes, separator: separator) else { return false }

            var widths = bytes.split(whereSeparator: \.isLineEnd).map { Self.width(of: $0, separator: separator) }
            guard widths.count > 1 else { return false }
            widths[0] += column
            widths[widths.count - 1] += cells.count - column - 1

            // A row that is typed by hand may leave out its empty last cells.
            let shortestWholeLine = max(Self.leastCellsOfShortRow, width / 2 + 1)
            let rowCount = widths.enumerated().count { index, own in
                let isWholeLine = index > 0 && index < widths.count - 1
                return own <= width && own >= min(width, cells.count, isWholeLine ? shortestWholeLine : width)
            }
            return rowCount * 2 > widths.count
        }
    }

    /// In prose a space follows each comma, or else each number such as 2,000. In most tables none does.
    private static func hasSeparatorUnlikeProse(_ bytes: [UInt8], separator: UInt8) -> Bool {
        bytes.indices.dropLast().contains { index in
            guard bytes[index] == separator else { return false }
            let rest = bytes[(index + 1)...]
            let digits = rest.prefix(while: \.isASCIIDigit)
            let isThousands = digits.count == TypedNumber.groupSize && bytes[..<index].last?.isASCIIDigit == true
            return rest.dropFirst(isThousands ? digits.count : 0).first != .space
        }
    }

    /// A separator between brackets belongs to a formula or to code, as in `f(a,b)`.
    private static func width(of line: ArraySlice<UInt8>, separator: UInt8) -> Int {
        var depth = 0
        var width = 1
        for byte in line {
            if "([".utf8.contains(byte) { depth += 1 }
            if ")]".utf8.contains(byte) { depth -= 1 }
            if byte == separator, depth <= 0 { width += 1 }
        }
        return width
    }

    func hasText(beyond columnCount: Int) -> Bool {
        !cells.dropFirst(columnCount).allSatisfy(\.isBlankCell)
    }
}

extension Unicode.Scalar {
    /// Whether it is unseen at the end of a cell. A line break or an ideographic space is there on purpose.
    var isPadding: Bool { self == " " || self == "\t" || self == "\u{A0}" }
}

extension String {
    var withoutPadding: String {
        if isEmpty || (utf8.first?.isASCIIGraphic == true && utf8.last?.isASCIIGraphic == true) { return self }
        guard let last = unicodeScalars.lastIndex(where: { !$0.isPadding }) else { return "" }
        return String(unicodeScalars[...last].drop(while: \.isPadding))
    }

    fileprivate var isBlankCell: Bool { isEmpty || trimmed.isEmpty }
}
