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

/// The text that a cell shows, and what else is known of it.
package struct ShownValue: Equatable, Sendable {
    /// What a card does with a cell.
    package enum Use: Sendable, CaseIterable {
        case text
        case markup
        /// As a path, a key or a condition, in which no space at either end is meant.
        case name
        case number
        /// As a number to calculate with.
        case sum
        /// The same, but a date is its number too.
        case value
    }

    package var text: String
    /// What to read where a number is needed, if not the text: `-5` for `($5)`.
    package var numeral: String?
    /// The number behind a format, which may have rounded it.
    var value: Double?
    /// For a date, its number in a workbook that counts from 1900.
    var dateSerial: Double?
    /// Set if parts of the text are bold, raised or the like.
    var runs: RichText?
    /// Why the text may not be what was meant.
    package var note: Failure?

    /// Whether the text is all there is to know.
    var isPlain: Bool { numeral == nil && value == nil && dateSerial == nil && runs == nil && note == nil }

    func reading(for use: Use) -> (text: String, doubt: Failure?) {
        let plain = runs?.plain ?? (text: text, doubt: nil)
        return switch use {
        case .text: (plain.text, note ?? plain.doubt)
        case .markup: (runs?.markup ?? text, note)
        case .name: (plain.text, note)
        case .number: (numeral ?? plain.text, note)
        case .value where dateSerial != nil: (dateSerial?.plain ?? text, nil)
        case .sum, .value: (value.map(NumberFormat.showPlainly) ?? numeral ?? plain.text, note)
        }
    }
}

extension ShownValue {
    /// As spreadsheets write them into a CSV file, in English and in the commonest other languages.
    private static let errorValues: Set<String> = [
        "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!",
        "#NV", "#BEZUG!", "#WERT!", "#ZAHL!", "#VALEUR!", "#NOM?", "#NOMBRE!", "#N/D", "#¡REF!", "#¡VALOR!",
        "#¡DIV/0!", "#¿NOMBRE?", "#VALOR!", "#NOME?", "#RIF!", "#VALORE!", "#N/B", "#VERW!", "#WAARDE!", "#NAAM?",
        "#DEEL/0!", "#GETAL!", "#NÚM!", "#¡NUM!", "#Н/Д", "#ССЫЛКА!", "#ЗНАЧ!", "#ДЕЛ/0!", "#ИМЯ?", "#ЧИСЛО!",
        "#N/D!", "#ADR!", "#ARG!", "#DZIEL/0!", "#NAZWA?", "#LICZBA!", "#SAKNAS!", "#REFERENS!", "#VÄRDEFEL!",
        "#DIVISION/0!", "#NAMN?", "#OGILTIGT!", "#I/T", "#REFERENCE!", "#VÆRDI!", "#VERDI!", "#NAVN?", "#PUUTTUU!",
        "#VIITTAUS!", "#ARVO!", "#JAKO/0!", "#NIMI?", "#LUKU!", "#YOK", "#BAŞV!", "#DEĞER!", "#SAYI/0!", "#AD?",
        "#SAYI!", "#NENÍ_K_DISPOZICI", "#ODKAZ!", "#HODNOTA!", "#DĚLENÍ_NULOU!", "#NÁZEV?", "#ČÍSLO!", "#HIÁNYZIK",
        "#HIV!", "#ÉRTÉK!", "#ZÉRÓOSZTÓ!", "#NÉV?", "#SZÁM!",
    ]

    static let calculationHint = "recalculate the workbook in a spreadsheet and save it"

    static let withoutResult = ShownValue(
        text: "", note: Failure(lack: .doubtfulData, "its formula has no saved result", hint: calculationHint))

    static let picture = ShownValue(
        text: "",
        note: Failure(
            lack: .doubtfulData, "it holds a picture, and pictures in cells are not read",
            hint: "save the picture as a file, and put the file's name in the cell"))

    /// As a number it is an empty cell, so that a card that allows it can be drawn.
    init(error: String) {
        let note = Failure(lack: .doubtfulData, "it holds the error \(error)", hint: "mend its formula")
        self.init(text: error, numeral: "", note: note)
    }

    /// Nil unless a cell of a text file is a spreadsheet's error value.
    init?(exportedError text: String) {
        let isNamed = text.utf8.first == .hash && Self.errorValues.contains(text)
        // LibreOffice numbers the rest from Err:501 on.
        let isNumbered = text.utf8.count == "Err:501".utf8.count && text.utf8.starts(with: "Err:5".utf8)
        guard isNamed || isNumbered else { return nil }
        self.init(error: text)
    }
}
