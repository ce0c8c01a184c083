import Support
import TextFormats

/// One row of a table, as it was typed.
package struct Row: Sendable {
    package var cells: [String]
    /// The line it starts on, or its number in a workbook.
    package var line: Int
    /// Doubts about cells, by column. They are reported if the cell is used.
    var notes: [Int: Failure] = [:]
    /// Why the row cannot be used.
    var problem: Failure?

    var isEmpty: Bool { notes.isEmpty && cells.allSatisfy { $0.isEmpty || $0.trimmed.isEmpty } }
    var filledCount: Int { cells.count { !$0.trimmed.isEmpty } }
}

/// Reads CSV and its kin a row at a time. A copy is a bookmark.
package struct DelimitedText: Sequence, IteratorProtocol, Sendable {
    /// Nil for a single column.
    var separator: UInt8?
    private let blob: Blob
    private var offset: Int
    private var line = 1

    package init(_ file: TextFile, separator: UInt8?) {
        (blob, offset, self.separator) = (file.blob, file.start, separator)
    }

    /// Takes the next line whole if `isWanted`, as for the settings that precede some tables.
    mutating func takeLine(if isWanted: (String) -> Bool) -> String? {
        let end =
            blob.bytes[offset...].prefix(4096).firstIndex { $0 == 10 || $0 == 13 }
            ?? Swift.min(blob.bytes.count, offset + 4096)
        let text = String(decoding: blob.bytes[offset..<end], as: UTF8.self)
        guard isWanted(text) else { return nil }
        offset = end
        endLine()
        return text
    }

    package mutating func next() -> Row? {
        let (bytes, start) = (blob.bytes, offset)
        guard offset < bytes.count, bytes[offset] != 0x1A else { return nil }
        var row = Row(cells: [], line: line)
        while true {
            row.cells.append(quotedCell(problem: &row.problem) ?? plainCell())
            guard offset < bytes.count, bytes[offset] == separator else { break }
            offset += 1
        }
        endLine()
        blob.passed(from: start, to: offset)
        return row
    }

    private func endsCell(_ index: Int) -> Bool {
        index >= blob.bytes.count || blob.bytes[index] == separator || blob.bytes[index] == 10
            || blob.bytes[index] == 13
    }

    private mutating func endLine() {
        if offset < blob.bytes.count, blob.bytes[offset] == 13 { offset += 1 }
        if offset < blob.bytes.count, blob.bytes[offset] == 10 { offset += 1 }
        line += 1
    }

    private mutating func plainCell() -> String {
        let start = offset
        while !endsCell(offset) { offset += 1 }
        return String(decoding: UnsafeBufferPointer(rebasing: blob.bytes[start..<offset]), as: UTF8.self)
    }

    /// Nil unless the whole cell is in quotes: `"Hello," he said` is plain text.
    private mutating func quotedCell(problem: inout Failure?) -> String? {
        var (bytes, index, text, lines) = (blob.bytes, offset, [UInt8](), 0)
        while !endsCell(index), bytes[index] == 32 { index += 1 }
        guard index < bytes.count, bytes[index] == 34 else { return nil }
        index += 1
        while index < bytes.count, bytes[index] != 34 || (index + 1 < bytes.count && bytes[index + 1] == 34) {
            if bytes[index] == 13 || (bytes[index] == 10 && bytes[index - 1] != 13) { lines += 1 }
            text.append(bytes[index])
            index += bytes[index] == 34 ? 2 : 1
        }
        let isClosed = index < bytes.count
        index += 1
        while !endsCell(index), bytes[index] == 32 { index += 1 }
        guard isClosed, endsCell(index) else {
            // Tab-separated text often has no quoting at all.
            if separator != 9, !isClosed || lines > 0 {
                problem = Failure(
                    "a quote is opened and never closed", hint: "close it, and write a quote inside a cell as \"\"")
            }
            return nil
        }
        (offset, line) = (index, line + lines)
        return String(decoding: text, as: UTF8.self)
    }
}
