import CardPressSupport
import CardPressTextFormats

/// Reads CSV and its kin a row at a time. A copy is a bookmark.
package struct DelimitedText: Sequence, IteratorProtocol, Sendable {
    /// The rules of the program that wrote the text.
    enum Dialect: Equatable {
        case csv
        /// A line that starts with `#` is a comment. So may a note's GUID start, which older exports do not quote.
        case anki(startsWithGUID: Bool)
        /// Two columns with a tab between them, and no escapes: a line without a tab goes on with the row above.
        case quizlet
    }

    /// What stands between a pair of quotes.
    private struct Quotation {
        /// Up to the closing quote, or to the end of the text when there is none.
        let content: UnsafeBufferPointer<UInt8>
        /// The offset past the closing quote. Nil when there is none.
        let end: Int?
        let lineBreaks: Int

        /// Two quotes in a row stand for one (RFC 4180, section 2).
        var text: String {
            guard content.contains(.quote) else { return String(decoding: content, as: UTF8.self) }
            var isInPair = false
            let kept = content.filter { byte in
                if byte == .quote { isInPair.toggle() }
                return byte != .quote || isInPair
            }
            return String(decoding: kept, as: UTF8.self)
        }
    }

    /// In bytes. It spares a file of one huge line from being copied only to learn that it holds no setting.
    private static let longestSettingLine = 4096

    /// Nil for a single column.
    private(set) var separator: UInt8?
    var dialect = Dialect.csv
    private let blob: Blob
    private var offset: Int
    private var line = 1

    package init(_ file: TextFile, separator: UInt8?) {
        self.init(file.blob, from: file.start, separator: separator)
    }

    private init(_ blob: Blob, from offset: Int, separator: UInt8?) {
        self.blob = blob
        self.offset = offset
        self.separator = separator
    }

    /// The cells of one line that is no part of a file.
    static func cells(of line: String, separator: UInt8) -> [String] {
        var text = DelimitedText(Blob(Array(line.utf8)), from: 0, separator: separator)
        return text.next()?.cells ?? []
    }

    private var bytes: UnsafeBufferPointer<UInt8> { blob.bytes }

    /// The same text from the same place, read with another separator.
    func separated(by separator: UInt8?) -> DelimitedText {
        var text = self
        text.separator = separator
        return text
    }

    /// Takes the next line if `isWanted`, as for the settings that precede some tables.
    mutating func takeLine(if isWanted: (String) -> Bool) -> String? {
        skipLinesWithoutCells()
        guard !isAtEnd else { return nil }

        let lineBytes = bytes[offset...].prefix(Self.longestSettingLine).prefix { !$0.isLineEnd }
        let text = String(decoding: lineBytes, as: UTF8.self)
        guard isWanted(text) else { return nil }
        skipLine()
        return text
    }

    /// Comments, fences, and lines that hold nothing but separators and spaces, are passed over.
    package mutating func next() -> Row? {
        let start = offset
        skipLinesWithoutCells()
        guard !isAtEnd else { return nil }

        var row = Row(cells: [], line: line)
        repeat {
            if !row.cells.isEmpty, has(.space, at: offset) { row.isSpaced = true }
            let cell = quotedCell(isFirst: row.cells.isEmpty, problem: &row.problem) ?? plainCell()
            row.cells.append(cell)
            if dialect == .csv, let error = ShownValue(exportedError: cell) { row.details[row.cells.count - 1] = error }
        } while row.cells.count < Limit.columns && skipSeparator()

        row.spansLines = line > row.line
        if !endsLine(at: pastBlankCells(from: offset)) { row.problem = Limit.tooManyColumns }
        skipLine()
        if dialect == .quizlet, row.cells.count > 1 { row.cells[1] += takeLinesWithoutTabs() }
        blob.passed(from: start, to: offset)
        return row
    }

    private var isAtEnd: Bool { offset >= bytes.count || bytes[offset] == .endOfFileMark }

    private var isAtComment: Bool {
        guard case .anki(let startsWithGUID) = dialect, has(.hash, at: offset) else { return false }
        let isGUID = startsWithGUID && restOfLine.first { $0 == separator || $0 == .space } == separator
        return !isGUID
    }

    /// A table that is copied from a chat or a README comes between the lines of a Markdown code fence.
    private var isAtFence: Bool {
        let fence = "```".utf8
        return bytes[offset...].starts(with: fence) && restOfLine.dropFirst(fence.count).allSatisfy(\.isASCIILetter)
    }

    /// A spreadsheet quotes a term of several lines, so its first line has no tab.
    private var isAtQuotedTerm: Bool {
        var ahead = self
        var problem: Failure?
        return ahead.quotedCell(isFirst: true, problem: &problem) != nil && ahead.skipSeparator()
    }

    private var restOfLine: UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: bytes[offset...].prefix { !$0.isLineEnd })
    }

    private mutating func skipLinesWithoutCells() {
        while !isAtEnd, endsLine(at: pastBlankCells(from: offset)) || isAtComment || isAtFence {
            skipLine()
        }
    }

    /// Each comes with a line feed before it.
    private mutating func takeLinesWithoutTabs() -> String {
        var taken: [UInt8] = []
        while !isAtEnd, !restOfLine.contains(.tab), !isAtQuotedTerm {
            taken.append(.lineFeed)
            taken += restOfLine
            skipLine()
        }
        while taken.last == .lineFeed {
            taken.removeLast()
        }
        return String(decoding: taken, as: UTF8.self)
    }

    private mutating func plainCell() -> String {
        let cell = bytes[offset...].prefix { [separator] in $0 != separator && !$0.isLineEnd }
        offset += cell.count
        return String(decoding: UnsafeBufferPointer(rebasing: cell), as: UTF8.self).withoutPadding
    }

    /// Nil unless the whole cell is in quotes: `"Hello," he said` is plain text.
    private mutating func quotedCell(isFirst: Bool, problem: inout Failure?) -> String? {
        let opening = pastSpaces(from: offset)
        guard has(.quote, at: opening) else { return nil }

        let quotation = quotation(from: opening + 1)
        if let end = quotation.end.map(pastSpaces), endsCell(at: end) {
            if dialect == .quizlet, breaksPairs(quotation, isTerm: isFirst, endsRow: endsLine(at: end)) { return nil }
            offset = end
            line += quotation.lineBreaks
            return quotation.text
        }

        // Tab-separated text often has no quoting at all.
        let isLeftOpen = quotation.end == nil || quotation.lineBreaks > 0
        if isLeftOpen, separator != .tab {
            problem = Failure(
                .invalidSyntax, "a quote is opened and never closed",
                hint: #"close it, and write a quote inside a cell as """#)
        }
        return nil
    }

    /// Whether a quotation would join rows of Quizlet's text, or give a row other than two cells. Its quotes are then
    /// only punctuation.
    private func breaksPairs(_ quotation: Quotation, isTerm: Bool, endsRow: Bool) -> Bool {
        let hasTab = quotation.content.contains(.tab)
        let isMisplaced = isTerm == endsRow
        return quotation.lineBreaks > 0 ? hasTab || isMisplaced : hasTab && isMisplaced
    }

    /// Finds the closing quote, and copies nothing: a quote that is left open may take in the whole file.
    private func quotation(from start: Int) -> Quotation {
        let bytes = bytes
        var lineBreaks = 0
        var index = start
        while index < bytes.count {
            let byte = bytes[index]
            if byte == .quote {
                guard has(.quote, at: index + 1) else { break }
                index += 1
            } else if byte == .carriageReturn || (byte == .lineFeed && bytes[index - 1] != .carriageReturn) {
                lineBreaks += 1
            }
            index += 1
        }
        return Quotation(
            content: UnsafeBufferPointer(rebasing: bytes[start..<index]),
            end: index < bytes.count ? index + 1 : nil,
            lineBreaks: lineBreaks)
    }

    /// False at the end of the row.
    private mutating func skipSeparator() -> Bool {
        guard let separator, has(separator, at: offset) else { return false }
        offset += 1
        return true
    }

    private mutating func skipLine() {
        offset += restOfLine.count
        if has(.carriageReturn, at: offset) { offset += 1 }
        if has(.lineFeed, at: offset) { offset += 1 }
        line += 1
    }

    /// A space that is the separator is not passed.
    private func pastSpaces(from start: Int) -> Int {
        var index = start
        while !endsCell(at: index), bytes[index] == .space {
            index += 1
        }
        return index
    }

    private func pastBlankCells(from start: Int) -> Int {
        bytes[start...].prefix { [separator] in $0 == separator || $0 == .space }.endIndex
    }

    private func endsCell(at index: Int) -> Bool {
        endsLine(at: index) || bytes[index] == separator
    }

    private func endsLine(at index: Int) -> Bool {
        index >= bytes.count || bytes[index].isLineEnd
    }

    private func has(_ byte: UInt8, at index: Int) -> Bool {
        index < bytes.count && bytes[index] == byte
    }
}

extension DelimitedText {
    /// How well a separator suits a text.
    private struct Trial {
        /// Nil when it leaves the header in one piece.
        var separator: UInt8?
        /// How many of the wanted names it shows in the header.
        var wantedCount = 0
        /// How many rows it makes as wide as the header.
        var evenRowCount = 0
    }

    /// Of separators that do equally well, the earlier is taken.
    private static let separatorsOfCSV: [UInt8] = [.comma, .semicolon, .tab, .bar]
    private static let separatorsOfOtherText: [UInt8] = [.tab, .comma, .semicolon, .bar]

    /// Takes Excel's `sep=;` line, if the text starts with one, and returns the separator that it names.
    mutating func takeExcelSeparator() -> UInt8? {
        let line = takeLine { line in
            line.lowercased().drop { $0 == "\"" }.hasPrefix("sep=")
        }
        return line?.utf8.drop { $0 != .equals }.dropFirst().first
    }

    /// A tab, if every row has the same number of them. Otherwise it is the separator that shows the most of `wanted`,
    /// which are a template's field names, and then the one that gives the most rows of one width.
    /// Nil for a single column.
    func guessSeparator(path: String, wanted: Set<String>) -> UInt8? {
        if isEvenlyTabbed { return .tab }

        let isCSV = FilePath.suffix(of: path) == "csv"
        let candidates = isCSV ? Self.separatorsOfCSV : Self.separatorsOfOtherText
        let trials = candidates.map { trial(of: $0, wanted: wanted) }
        let best = trials.max { ($0.wantedCount, $0.evenRowCount) < ($1.wantedCount, $1.evenRowCount) }
        return !isCSV && best?.wantedCount == 0 && hasQuizletsShape ? .tab : best?.separator
    }

    /// The same text, read as Quizlet writes it.
    var asQuizletExport: DelimitedText {
        var text = separated(by: .tab)
        text.dialect = .quizlet
        return text
    }

    /// Whether its first rows are pairs once the further lines of their definitions are joined to them.
    var hasQuizletsShape: Bool {
        let rows = TableSample(asQuizletExport).rows
        return dialect == .csv && !rows.isEmpty && rows.allSatisfy { $0.cells.count >= 2 && !$0.hasText(beyond: 2) }
    }

    /// Unlike commas, tabs are not in every row of a text by chance.
    private var isEvenlyTabbed: Bool {
        let widths = Set(TableSample(separated(by: .tab)).rows.map(\.cells.count))
        return widths.count == 1 && widths != [1]
    }

    private func trial(of separator: UInt8, wanted: Set<String>) -> Trial {
        let sample = TableSample(separated(by: separator))
        guard let header = sample.header(wanted: wanted) else { return Trial() }

        let width = header.row.cells.count
        guard width > 1 else { return Trial(wantedCount: header.wantedCount) }

        let evenRowCount = sample.rows.count { $0.cells.count == width }
        return Trial(separator: separator, wantedCount: header.wantedCount, evenRowCount: evenRowCount)
    }
}
