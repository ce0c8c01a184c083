import CardModel
import Support
import TextFormats

/// The records of a data file. They can be gone through any number of times, and are never all in memory.
package struct Records: Sendable {
    private enum Source {
        case table(Table)
        case list(JSONList)
    }

    package let path: String
    /// Every field that some record has, nested ones with dots.
    package let fieldNames: [String]
    package private(set) var warnings: [Diagnostic] = []
    private let source: Source

    /// Reads a table or JSON, whichever the file is. `wanted` helps to find a table's header.
    package init(_ blob: Blob, path: String, sheet: String?, options: TableOptions, wanted: Set<String>) throws {
        if Self.isJSON(blob, path: path) {
            let file = try TextFile(blob, path: path, encoding: options.encoding)
            self.init(try JSONList(file, isLines: Self.isLines(path)), path: path)
            warnings = file.warnings
        } else {
            self.init(try Table(blob, path: path, sheet: sheet, options: options, wanted: wanted))
        }
    }

    package init(_ table: Table) {
        path = table.path
        fieldNames = table.columns.filter { !$0.isEmpty }
        warnings = table.warnings
        source = .table(table)
    }

    /// Takes a pass over the file, to find the names of the fields.
    package init(_ list: JSONList, path: String) {
        var found = FieldNames()
        for case .success(let json) in list.values() {
            found.add(from: json)
        }

        self.path = path
        fieldNames = found.names
        source = .list(list)
    }

    /// Nil when the records are JSON.
    package var table: Table? {
        guard case .table(let table) = source else { return nil }
        return table
    }

    /// Takes a pass over the file.
    package var count: Int { all().reduce(0) { count, _ in count + 1 } }

    /// Starts again from the first record at each call.
    package func all() -> AnyIterator<Record> {
        var number = 0
        switch source {
        case .table(let table):
            let rows = table.rows()
            return AnyIterator { [path, columns = table.columns] in
                guard let row = rows.next() else { return nil }
                number += 1
                return Record(row, columns: columns, path: path, number: number)
            }
        case .list(let list):
            let values = list.values()
            return AnyIterator { [path] in
                guard let value = values.next() else { return nil }
                number += 1
                return Record(value, path: path, number: number)
            }
        }
    }
}
