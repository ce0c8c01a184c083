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

/// A cell that is one number with a point or a comma in it, and perhaps a unit: `0,5`, `1.200` or `1.234,5 mm`.
struct TypedNumber {
    /// What stands between a number's whole part and its decimals.
    enum Mark: Character {
        case point = "."
        case comma = ","
    }

    static let groupSize = 3
    /// In bytes. Nothing longer is looked at.
    private static let longestCell = 64

    /// The last of its marks.
    let mark: Mark
    /// Whether that may as well stand between thousands.
    let isAmbiguous: Bool
    private let whole: String
    private let decimals: Substring
    private let unit: Substring

    init?(_ cell: String) {
        guard cell.utf8.count <= Self.longestCell else { return nil }
        let text = cell.trimmed
        let sign = text.prefix { $0 == "-" || $0 == "+" }
        let body = text[sign.endIndex...].prefix { $0.isWholeNumber || Mark(rawValue: $0) != nil }
        unit = text[body.endIndex...]
        guard let markIndex = body.lastIndex(where: { !$0.isWholeNumber }), let mark = Mark(rawValue: body[markIndex]),
            !unit.contains(where: \.isWholeNumber), unit.count <= " mm".count
        else { return nil }

        let groups = body[..<markIndex].split(omittingEmptySubsequences: false) { !$0.isWholeNumber }
        decimals = body[markIndex...].dropFirst()
        let isWellGrouped = groups.dropFirst().allSatisfy { $0.count == Self.groupSize }
        guard !decimals.isEmpty, isWellGrouped, !body[..<markIndex].contains(mark.rawValue) else { return nil }

        self.mark = mark
        whole = sign + groups.joined()
        let mayLeadGroups = groups.count == 1 && (1...Self.groupSize).contains(groups[0].count) && body.first != "0"
        isAmbiguous = mayLeadGroups && decimals.count == Self.groupSize
    }

    /// Nil unless the cell is a whole number with the same mark before two or more groups, as `1,200,000` is.
    static func millions(in cell: String) -> (value: Double, decimalMark: Mark)? {
        guard cell.utf8.count <= longestCell, let mark = cell.compactMap(Mark.init).first else { return nil }
        let groups = cell.trimmed.split(separator: mark.rawValue, omittingEmptySubsequences: false)
        guard groups.count > 2, groups.dropFirst().allSatisfy({ $0.count == groupSize }),
            groups[0].count(where: \.isWholeNumber) <= groupSize, let whole = Int(groups.joined())
        else { return nil }
        return (Double(whole), mark == .comma ? .point : .comma)
    }

    /// Whether a cell that is no prose has a comma, or a point before three digits. Others need no parsing to be read rightly.
    static func mayBeMisread(_ cell: String) -> Bool {
        guard cell.utf8.count <= longestCell, cell.utf8.first?.isASCIILetter == false else { return false }
        let fromMark = cell.utf8.drop { $0 != .period && $0 != .comma }
        return fromMark.first == .comma || fromMark.dropFirst().prefix(while: \.isASCIIDigit).count == groupSize
    }

    /// With a decimal point and no other mark. Its own last mark stands between thousands unless it is `decimalMark`.
    func numeral(decimalMark: Mark) -> String {
        "\(whole)\(mark == decimalMark ? "." : "")\(decimals)\(unit)"
    }

    /// As in "1.2 or 1200".
    var bothReadings: String {
        let decimal = Double(decimal: "\(whole).\(decimals)")?.plain ?? numeral(decimalMark: mark)
        return "\(decimal) or \(whole)\(decimals)"
    }
}
