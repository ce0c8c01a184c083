import Support

/// An xlsx file, read as the text that its cells show.
final class Workbook {
    private let archive: XMLArchive
    private var sheets: [(name: String, id: String, isHidden: Bool)] = []
    private var parts: [String: String] = [:]
    private var strings: [String] = []
    private var formats: [NumberFormat] = []
    private var startsIn1904 = false

    init(path: String) throws {
        let other = Failure(
            "this is not an xlsx workbook, or it is damaged or has a password",
            hint: "save or export it as .xlsx or CSV, in a file")
        guard let archive = XMLArchive(path: path) else { throw other }
        self.archive = archive
        let isWorkbook = try archive.read("xl/workbook.xml") { [self] event in
            guard case .open(let name, let attributes) = event else { return }
            if name == "sheet" {
                sheets.append(
                    (attributes["name"] ?? "", attributes["id"] ?? "", attributes["state"] ?? "visible" != "visible"))
            }
            if name == "workbookPr", let flag = attributes["date1904"] { startsIn1904 = flag == "1" || flag == "true" }
        }
        guard isWorkbook else { throw other }
        try archive.read("xl/_rels/workbook.xml.rels") { [self] event in
            guard case .open("Relationship", let attributes) = event, let target = attributes["Target"] else { return }
            let part = target.first == "/" ? String(target.dropFirst()) : "xl/" + target
            parts[attributes["Id"] ?? ""] = part
            parts[FilePath.name(of: attributes["Type"] ?? "")] = part
        }
        var text = RichText()
        try archive.read(parts["sharedStrings"] ?? "xl/sharedStrings.xml") { [self] event in
            if case .close("si", _) = event { strings.append(text.take()) } else { text.note(event) }
        }
        try readStyles()
    }

    private func readStyles() throws {
        var (codes, isInCells) = ([String: String](), false)
        try archive.read(parts["styles"] ?? "xl/styles.xml") { [self] event in
            switch event {
            case .open("numFmt", let attributes): codes[attributes["numFmtId"] ?? ""] = attributes["formatCode"]
            case .open("cellXfs", _): isInCells = true
            case .close("cellXfs", _): isInCells = false
            case .open("xf", let attributes) where isInCells:
                let id = attributes["numFmtId"] ?? "0"
                formats.append(codes[id].map(NumberFormat.init) ?? NumberFormat(builtIn: Int(id) ?? 0))
            default: break
            }
        }
    }

    /// Without a name, the first sheet that is neither hidden nor empty.
    func rows(ofSheet name: String?) throws -> [Row] {
        guard let name else {
            for sheet in sheets where !sheet.isHidden {
                let found = try rows(ofSheet: sheet.name)
                if !found.isEmpty { return found }
            }
            return []
        }
        let sheet = sheets.first { $0.name.trimmed.lowercased() == name.trimmed.lowercased() }
        guard let part = sheet.flatMap({ parts[$0.id] }) else {
            throw Failure(
                "the workbook has no sheet \(name.quoted)",
                hint: name.suggestion(from: sheets.map(\.name)))
        }
        var (rows, row, column, cellCount) = ([Row](), Row(cells: [], line: 0), -1, 0)
        var (cell, value, hasFormula, inline) = ([String: String](), String?.none, false, RichText())
        let isThere = try archive.read(part) { [self] event in
            switch event {
            case .open("row", let attributes):
                (row, column) = (
                    Row(cells: [], line: attributes["r"].flatMap { Int32($0) }.map(Int.init) ?? row.line + 1), -1
                )
            case .open("c", let attributes):
                let letters = (attributes["r"] ?? "").utf8.prefix { (65...90).contains($0) }.prefix(3)
                column = letters.isEmpty ? column + 1 : letters.reduce(0) { $0 * 26 + Int($1) - 64 } - 1
                (cell, value, hasFormula) = (attributes, nil, false)
            case .close("v", let text): value = text
            case .close("f", _): hasFormula = true
            case .close("is", _): value = inline.take()
            case .close("c", _) where column >= 0 && cellCount <= Limit.fileBytes / 16:
                let (text, note) = shown(value, cell: cell, hasFormula: hasFormula)
                row.notes[column] = note
                guard !text.isEmpty else { return }
                cellCount += max(1, column + 1 - row.cells.count)
                row.cells += repeatElement("", count: max(0, column + 1 - row.cells.count))
                row.cells[column] = text
            case .close("row", _) where !row.isEmpty: rows.append(row)
            default: inline.note(event)
            }
        }
        guard isThere else { throw Failure("the workbook is damaged (it has no \(part))", hint: "save it again") }
        guard cellCount <= Limit.fileBytes / 16 else { throw Limit.fileTooLarge("the unpacked workbook") }
        return rows
    }

    private func shown(_ value: String?, cell: [String: String], hasFormula: Bool) -> (String, Failure?) {
        guard let value, !value.isEmpty else {
            let isLost = hasFormula && cell["t"] != "str"
            return (
                "",
                isLost
                    ? Failure("its formula has no saved result", hint: "open the workbook in a spreadsheet and save it")
                    : nil
            )
        }
        switch cell["t"] ?? "n" {
        case "s":
            guard let index = Int(value), strings.indices.contains(index) else {
                return ("", Failure("its text is missing", hint: "save the workbook again"))
            }
            return (strings[index], nil)
        case "b": return (value == "0" ? "FALSE" : "TRUE", nil)
        case "e": return (value, Failure("it holds the error \(value)", hint: "mend its formula"))
        case "d": return (value.hasSuffix("T00:00:00") ? String(value.prefix(10)) : value, nil)
        case "n":
            guard let number = Double(decimal: value.trimmed) else { return (value, nil) }
            let format =
                Int(cell["s"] ?? "0").flatMap { formats.indices.contains($0) ? formats[$0] : nil }
                ?? NumberFormat("General")
            return format.show(number, startsIn1904: startsIn1904)
        default: return (RichText.unescaped(value), nil)
        }
    }
}

/// Gathers the runs of a string, less the pronunciation guides that Japanese Excel adds.
private struct RichText {
    private var text = ""
    private var isInGuide = false

    mutating func note(_ event: XMLArchive.Event) {
        switch event {
        case .open("rPh", _): isInGuide = true
        case .close("rPh", _): isInGuide = false
        case .close("t", let run) where !isInGuide: text += Self.unescaped(run)
        default: break
        }
    }

    mutating func take() -> String {
        defer { text = "" }
        return text
    }

    /// Excel writes a character that XML cannot hold as `_x000D_`.
    static func unescaped(_ text: String) -> String {
        guard text.utf8.contains(95) else { return text }
        var (units, rest) = ([UInt16](), Array(text.utf16)[...])
        while let unit = rest.popFirst() {
            let isEscape = unit == 95 && rest.first == 120 && rest.dropFirst(5).first == 95
            let code = isEscape ? UInt16(String(decoding: rest.dropFirst().prefix(4), as: UTF16.self), radix: 16) : nil
            units.append(code ?? unit)
            if code != nil { rest.removeFirst(6) }
        }
        return String(decoding: units, as: UTF16.self)
    }
}
