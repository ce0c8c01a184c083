import Support
import TextFormats

/// Reads CSV and its kin a row at a time. A copy is a bookmark.
package struct DelimitedText: Sequence, IteratorProtocol, Sendable {
    /// What stands between a pair of quotes.
    private struct Quotation {
        var text: [UInt8] = []
        var lineBreaks = 0
        /// The offset past the closing quote. Nil when there is none.
        var end: Int?
    }

    /// In bytes. It spares a file of one huge line from being copied only to learn that it holds no setting.
    private static let longestSettingLine = 4096

    /// Nil for a single column.
    private(set) var separator: UInt8?
    private let blob: Blob
    private var offset: Int
    private var line = 1

    package init(_ file: TextFile, separator: UInt8?) {
        self.separator = separator
        blob = file.blob
        offset = file.start
    }

    private var bytes: UnsafeBufferPointer<UInt8> { blob.bytes }

    /// The same text from the same place, read with another separator.
    func separated(by separator: UInt8?) -> DelimitedText {
        var text = self
        text.separator = separator
        return text
    }

    /// Takes the next line whole if `isWanted`, as for the settings that precede some tables.
    mutating func takeLine(if isWanted: (String) -> Bool) -> String? {
        let lineBytes = bytes[offset...].prefix(Self.longestSettingLine).prefix { !$0.isLineEnd }
        let text = String(decoding: lineBytes, as: UTF8.self)
        guard isWanted(text) else { return nil }

        offset += lineBytes.count
        skipLineBreak()
        return text
    }

    package mutating func next() -> Row? {
        guard offset < bytes.count, bytes[offset] != .endOfFileMark else { return nil }

        let start = offset
        var row = Row(cells: [], line: line)
        repeat {
            row.cells.append(quotedCell(problem: &row.problem) ?? plainCell())
        } while skipSeparator()

        skipLineBreak()
        blob.passed(from: start, to: offset)
        return row
    }

    private mutating func plainCell() -> String {
        let start = offset
        while !endsCell(at: offset) {
            offset += 1
        }
        return String(decoding: UnsafeBufferPointer(rebasing: bytes[start..<offset]), as: UTF8.self)
    }

    /// Nil unless the whole cell is in quotes: `"Hello," he said` is plain text.
    private mutating func quotedCell(problem: inout Failure?) -> String? {
        let opening = pastSpaces(from: offset)
        guard has(.quote, at: opening) else { return nil }

        let quotation = quotation(from: opening + 1)
        if let end = quotation.end.map(pastSpaces), endsCell(at: end) {
            offset = end
            line += quotation.lineBreaks
            return String(decoding: quotation.text, as: UTF8.self)
        }

        // Tab-separated text often has no quoting at all.
        let isLeftOpen = quotation.end == nil || quotation.lineBreaks > 0
        if isLeftOpen, separator != .tab {
            problem = Failure(
                "a quote is opened and never closed", hint: #"close it, and write a quote inside a cell as """#)
        }
        return nil
    }

    /// Reads up to the closing quote. Two quotes in a row stand for one (RFC 4180, section 2).
    private func quotation(from start: Int) -> Quotation {
        var quotation = Quotation()
        var index = start
        while index < bytes.count {
            let byte = bytes[index]
            if byte == .quote {
                index += 1
                guard has(.quote, at: index) else {
                    quotation.end = index
                    break
                }
            } else if byte == .carriageReturn || (byte == .lineFeed && bytes[index - 1] != .carriageReturn) {
                quotation.lineBreaks += 1
            }
            quotation.text.append(byte)
            index += 1
        }
        return quotation
    }

    /// False at the end of the row.
    private mutating func skipSeparator() -> Bool {
        guard let separator, has(separator, at: offset) else { return false }
        offset += 1
        return true
    }

    private mutating func skipLineBreak() {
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

    private func endsCell(at index: Int) -> Bool {
        index >= bytes.count || bytes[index] == separator || bytes[index].isLineEnd
    }

    private func has(_ byte: UInt8, at index: Int) -> Bool {
        index < bytes.count && bytes[index] == byte
    }
}
