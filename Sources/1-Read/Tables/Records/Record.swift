import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One row of a table, or one object of a JSON list.
package struct Record: Sendable {
    /// An object.
    package var fields: JSON
    package var location: Diagnostic.Location
    /// From 1.
    package var number: Int
    /// Those of a row, by column.
    var details: [Int: ShownValue] = [:]
    /// Set for a row of a table.
    var decimalMarks: DecimalMarks?
    /// Why the record cannot be used, or may not be what was meant.
    package var problems: [Diagnostic] = []

    /// The values under a name such as `parks.name`, with lists opened out.
    package func values(of name: String) -> [JSON] {
        fields.values(at: name).items
    }

    /// What the cell under a name gives for one use. Nil when the record can say no more of it than its value.
    package func reading(of name: String, for use: ShownValue.Use) -> (text: String, doubt: Failure?)? {
        let isNumber = use == .number || use == .sum
        guard let decimalMarks, isNumber || !details.isEmpty, let field = fields.field(named: name),
            let column = fields.members?.lastIndex(where: { $0.key == field.key })
        else { return nil }

        var cell = details[column] ?? ShownValue(text: field.value.string ?? "")
        if isNumber, cell.numeral == nil { decimalMarks.read(&cell, inColumn: column) }
        return cell.reading(for: use)
    }
}

extension Record {
    init(_ row: Row, columns: [String], decimalMarks: DecimalMarks?, path: String, number: Int) {
        let members = zip(columns, row.cells).map { JSON.Member($0, JSON($1)) }
        self.init(fields: JSON(.object(members)), location: .init(file: path, line: row.line), number: number)

        details = row.details
        self.decimalMarks = decimalMarks
        if let problem = row.problem {
            problems = [Diagnostic(problem, severity: problem.isLack ? .warning : .error, at: location)]
        }
    }

    init(_ value: Result<JSON, any Error>, path: String, number: Int) {
        switch value {
        case .success(let json):
            self.init(fields: json, location: .init(file: path, line: Int(json.position.line)), number: number)
            if json.members == nil {
                problems = [Diagnostic(json.mismatch("a record", #"write {"field": "value"}"#), at: location)]
            }
        case .failure(let error):
            self.init(fields: JSON(.object([])), location: .init(file: path), number: number)
            problems = Diagnostic.all(in: error)
        }
    }
}
