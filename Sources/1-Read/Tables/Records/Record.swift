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
    /// The rows of other files whose fields it has too. The last is the strongest.
    package var joined: [Record] = []

    /// The joined row that has something to say of a field, or else this one.
    package func source(of name: String) -> Record {
        joined.last { !$0.fields.values(at: name).isBlank || $0.reading(of: name, for: .text)?.doubt != nil } ?? self
    }

    /// The values under a name such as `parks.name`, with lists opened out.
    package func values(of name: String) -> [JSON] {
        fields.values(at: name).items
    }

    /// What the cell under a name gives for one use. Nil when the record can say no more of it than its value.
    package func reading(of name: String, for use: ShownValue.Use) -> (text: String, doubt: Failure?)? {
        let isNumber = use == .number || use == .sum || use == .value
        guard let decimalMarks, isNumber || !details.isEmpty, let field = fields.field(named: name),
            let column = fields.members?.lastIndex(where: { $0.key == field.key })
        else { return nil }

        var cell = details[column] ?? ShownValue(text: field.value.string ?? "")
        if isNumber, cell.numeral == nil { decimalMarks.read(&cell, inColumn: column) }
        return cell.reading(for: use)
    }
}

extension Record {
    /// Of all that a card can read from it, and from the rows that are joined to it.
    package var digest: Digest {
        Digest { digest in
            digest.add(fields.digest)
            digest.add(problems.map(\.description))
            digest.add(joined.map(\.digest))
            for (column, member) in (fields.members ?? []).enumerated() {
                // An element that comes from a record is shown with its line.
                if member.value.text == nil { digest.add(member.value.digestOfPlaces) }

                // How a cell reads as a number may depend on the other rows.
                var cell = details[column] ?? ShownValue(text: member.value.string ?? "")
                if cell.numeral == nil { decimalMarks?.read(&cell, inColumn: column) }
                guard !cell.isPlain else { continue }
                for (text, doubt) in ShownValue.Use.allCases.map(cell.reading) {
                    digest.add(Digest(combining: column, text, doubt?.cause ?? ""))
                }
            }
        }
    }

    /// Of all that a message may say of where it was written.
    package var digestOfPlaces: Digest {
        Digest(combining: location.description, fields.digestOfPlaces, joined.map(\.digestOfPlaces))
    }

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

/// What lies under a field's name: nothing, one value, or the items of a list.
package struct FieldValues: Sendable {
    package var items: [JSON]
    /// True for a list of any length.
    package var isList: Bool

    package static let nothing: FieldValues = FieldValues([], isList: false)

    package init(_ items: [JSON], isList: Bool) {
        self.items = items
        self.isList = isList
    }

    /// A list is opened, and null is nothing.
    package init(_ json: JSON) {
        self.init((json.items ?? [json]).filter { !$0.isNull }, isList: json.items != nil)
    }

    /// As an empty cell is.
    package var isBlank: Bool { items.isEmpty || (!isList && items[0].text?.trimmed.isEmpty == true) }

    /// Without white space at the ends of its texts.
    package var trimmed: FieldValues {
        var trimmed = self
        for index in items.indices {
            if let text = items[index].string { trimmed.items[index].value = .string(text.trimmed) }
        }
        return trimmed
    }

    /// As one value. Nothing is an empty text.
    package var json: JSON { isList ? JSON(items) : items.first ?? JSON("") }
}

extension JSON {
    /// The values under a name such as `parks.name`, which takes the name of each park, or `parks.0.name`.
    package func values(at name: String) -> FieldValues {
        // A key may have a dot of its own, so the whole name is tried before its parts.
        if let whole = field(named: name) { return FieldValues(whole.value) }

        let first = String(name.prefix { $0 != "." })
        let rest = first.utf8.count < name.utf8.count ? String(name.dropFirst(first.count + 1)) : nil

        let inner: JSON?
        if let items {
            // Digits may also be a key of the items, such as a year.
            guard let index = Int(first), !items.contains(where: { $0.field(named: first) != nil }) else {
                return FieldValues(items.flatMap { $0.values(at: name).items }, isList: true)
            }
            inner = items.indices.contains(index) ? items[index] : nil
        } else {
            inner = rest == nil ? nil : field(named: first)?.value
        }

        guard let inner else { return .nothing }
        return rest.map(inner.values(at:)) ?? FieldValues(inner)
    }

    /// Keys with spaces around them are rare, so they are left to a second try.
    package func field(named name: String) -> Member? {
        guard let members else { return nil }
        return members.last(named: name) { $0.key } ?? members.last(named: name) { $0.key.trimmed }
    }
}
