import CardPressSupport

/// Reads the typed cells of a table where they are used as numbers. `0,5` can only mean one thing. What `1,200` and
/// `1.200` mean is settled by the other cells of their column; the rest of the table can only cast doubt.
struct DecimalMarks: Sendable {
    /// By column, the marks of the numbers that leave no doubt. Finding them takes a pass over the file.
    private let certainMarks: Lazy<[Int: Set<TypedNumber.Mark>]>
    /// Spreadsheets write those in the regions that have a decimal comma.
    private let hasSemicolons: Bool

    init(of table: Table) {
        hasSemicolons = table.separator == .semicolon
        certainMarks = Lazy {
            var marks: [Int: Set<TypedNumber.Mark>] = [:]
            for row in table.rows() {
                for (column, cell) in row.cells.enumerated() where row.details[column]?.numeral == nil {
                    if let number = TypedNumber(cell), !number.isAmbiguous {
                        marks[column, default: []].insert(number.mark)
                    } else if let millions = TypedNumber.millions(in: cell) {
                        marks[column, default: []].insert(millions.decimalMark)
                    }
                }
            }
            return marks
        }
    }

    /// Gives the cell a numeral, unless it is to be read as it is. One that is in doubt gets the likelier reading.
    func read(_ cell: inout ShownValue, inColumn column: Int) {
        guard TypedNumber.mayBeMisread(cell.text) else { return }
        guard let number = TypedNumber(cell.text) else {
            // Only sums take it so, since `255,128,100` may also be the channels of a colour.
            cell.value = cell.value ?? TypedNumber.millions(in: cell.text)?.value
            return
        }
        guard number.isAmbiguous else {
            cell.numeral = number.numeral(decimalMark: number.mark)
            return
        }

        let marks = certainMarks()
        if let ownMarks = marks[column], ownMarks.count == 1, let settled = ownMarks.first {
            cell.numeral = number.numeral(decimalMark: settled)
            return
        }

        let mayHaveDecimalCommas = hasSemicolons || marks.values.contains { $0.contains(.comma) }
        cell.numeral = number.numeral(decimalMark: mayHaveDecimalCommas ? .comma : .point)
        if number.mark == .comma || mayHaveDecimalCommas {
            cell.note = Failure(
                lack: .doubtfulData, "\(cell.text.quoted) may mean \(number.bothReadings)",
                hint: "write the one that is meant, without a mark between thousands")
        }
    }
}
