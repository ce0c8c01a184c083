import CardModel
import Support
import TextFormats

/// One row of a table, or one object of a JSON list.
package struct Record: Sendable {
    /// An object.
    package var fields: JSON
    package var location: Diagnostic.Location
    /// From 1.
    package var number: Int
    /// Doubts about cells, by lower-case field name.
    package var notes: [String: Failure] = [:]
    /// Why the record cannot be used.
    package var problems: [Diagnostic] = []

    /// The values under a lower-case name such as `parks.name`, with lists opened out.
    package func values(of name: String) -> [JSON] { Self.values(of: name[...], in: fields) }

    private static func values(of name: Substring, in json: JSON) -> [JSON] {
        if let items = json.items { return items.flatMap { values(of: name, in: $0) } }
        let member = { (key: Substring) in
            json[String(key)] ?? json.members?.last { $0.key.trimmed.lowercased() == key }?.value
        }
        if let whole = member(name) { return whole.items ?? [whole] }
        guard let dot = name.firstIndex(of: "."), let inner = member(name[..<dot]) else { return [] }
        return values(of: name[dot...].dropFirst(), in: inner)
    }
}

/// The records of a data file. They can be gone through any number of times, and are never all in memory.
package struct Records: Sendable {
    package let path: String
    /// Every field that some record has, nested ones with dots.
    package private(set) var fieldNames: [String] = []
    package private(set) var warnings: [Diagnostic] = []
    package private(set) var table: Table?
    private var list: JSONList?

    /// Splits `deck.xlsx#Sheet`.
    package static func split(_ name: String) -> (path: String, sheet: String?) {
        for hash in name.indices where name[hash] == "#" && FilePath.suffix(of: String(name[..<hash])).hasPrefix("xls")
        {
            return (String(name[..<hash]), String(name[hash...].dropFirst()))
        }
        return (name, nil)
    }

    package static func isJSON(_ blob: Blob, path: String) -> Bool {
        let suffix = FilePath.suffix(of: path)
        if Table.suffixes.contains(suffix), suffix != "txt" { return false }
        if ["json", "jsonl", "ndjson", "rwcard"].contains(suffix) { return true }
        let head = blob.bytes.prefix(4096).filter { $0 > 32 && $0 < 128 }
        return ["{\"", "{}", "{/", "[{", "[]", "[/", "//", "/*"].contains { head.starts(with: $0.utf8) }
    }

    package static func isLines(_ path: String) -> Bool { ["jsonl", "ndjson"].contains(FilePath.suffix(of: path)) }

    package init(_ blob: Blob, path: String, sheet: String?, options: TableOptions, wanted: Set<String>) throws {
        guard Self.isJSON(blob, path: path) else {
            self.init(try Table(blob, path: path, sheet: sheet, options: options, wanted: wanted))
            return
        }
        let file = try TextFile(blob, path: path, encoding: options.encoding)
        self.init(try JSONList(file, isLines: Self.isLines(path)), path: path)
        warnings = file.warnings
    }

    package init(_ table: Table) {
        (path, fieldNames, warnings, self.table) = (
            table.path, table.columns.filter { !$0.isEmpty }, table.warnings, table
        )
    }

    package init(_ list: JSONList, path: String) {
        (self.path, self.list) = (path, list)
        var (names, seen) = ([String](), Set<String>())
        func collect(_ json: JSON, prefix: String) {
            for item in json.items ?? [] { collect(item, prefix: prefix) }
            for member in json.members ?? [] where seen.count < 10_000 {
                let name = prefix + member.key.trimmed
                if seen.insert(name.lowercased()).inserted { names.append(name) }
                if member.value.text == nil { collect(member.value, prefix: name + ".") }
            }
        }
        for record in all() { collect(record.fields, prefix: "") }
        fieldNames = names
    }

    /// Takes a pass over the file.
    package var count: Int { all().reduce(0) { count, _ in count + 1 } }

    package func all() -> AnyIterator<Record> {
        let (rows, values, columns) = (table?.rows(), list?.values(), table?.columns ?? [])
        var number = 0
        return AnyIterator {
            number += 1
            var record = Record(fields: JSON(.object([])), location: Diagnostic.Location(file: path), number: number)
            if let row = rows?.next() {
                record.fields.value = .object(zip(columns, row.cells).map { JSON.Member($0, JSON($1)) })
                record.location = Diagnostic.Location(file: path, line: row.line)
                for (column, note) in row.notes where column < columns.count {
                    record.notes[columns[column].lowercased()] = note
                }
                record.problems = row.problem.map { [Diagnostic($0, at: record.location)] } ?? []
                return record
            }
            switch values?.next() {
            case nil: return nil
            case .failure(let error): record.problems = Diagnostic.all(in: error)
            case .success(let json):
                (record.fields, record.location) = (
                    json, Diagnostic.Location(file: path, line: Int(json.position.line))
                )
                if json.members == nil {
                    record.problems = [
                        Diagnostic(json.mismatch("a record", "write {\"field\": \"value\"}"), at: record.location)
                    ]
                }
            }
            return record
        }
    }
}
