import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// What a template is filled in with: one record, and what there is to know around it.
///
/// A field is looked for in `bindings`, `settings`, the record and `variables`, in that order.
struct RecordContext: Sendable {
    /// The fields that every record has.
    static let indexField = "@index"
    static let totalField = "@total"
    static let partField = "@part"
    static let partsField = "@parts"
    static let builtInFields = [indexField, totalField, partField, partsField]

    let files: FileSource
    /// Of the card or element that is being filled in.
    var language: String?
    /// Nil for a card with no data.
    var record: Record?
    /// All of the data, which tells a field that this record lacks from one that is unknown.
    var records: Records?
    /// The number of records.
    var total = 1
    /// Nil unless the card has a text that may continue.
    var part: CardPart?
    /// Where images that a cell names are looked for first.
    var dataFolder: String?
    /// From `--set`.
    var settings = Bindings()
    var variables = Bindings()
    /// The innermost are last.
    var bindings: [Bindings] = []
    /// Warnings about the cells that have been used so far.
    var warnings: [Diagnostic] = []
    /// The row of a joined or looked-up file that was last read from.
    var usedRow: Diagnostic.Location?

    init(files: FileSource, language: String?) {
        self.files = files
        self.language = language
    }

    func with(_ part: CardPart?) -> RecordContext {
        var context = self
        context.part = part
        return context
    }

    /// Whether the number of records is among `fields`. Counting them takes a pass over the data.
    static func isTotal(among fields: some Sequence<String>) -> Bool {
        fields.contains { $0.equalsIgnoringCase(totalField) }
    }

    /// It throws `TemplateFault` for a name that nothing gives.
    mutating func values(ofField name: String, for use: ShownValue.Use) throws -> FieldValues {
        if let (binding, tail) = innermostBinding(of: name) {
            let values = try values(of: binding, at: tail, for: use)
            usedRow = binding.row ?? usedRow
            return use == .name && binding.recordField != nil ? values.trimmed : values
        }
        if let set = settings.values(of: name) { return set }
        if name.utf8.first == Self.indexField.utf8.first {
            if name.equalsIgnoringCase(Self.indexField) { return FieldValues(JSON(record?.number ?? 1)) }
            if name.equalsIgnoringCase(Self.totalField) { return FieldValues(JSON(total)) }
            if name.equalsIgnoringCase(Self.partField) { return FieldValues(JSON(part?.number ?? 1)) }
            if name.equalsIgnoringCase(Self.partsField) { return FieldValues(JSON(part?.count ?? 1)) }
        }

        let own = values(ofCell: name, for: use)
        if !variables.elements.isEmpty, own.isBlank, let variable = variables.values(of: name) { return variable }
        if own.items.isEmpty { try requireKnown(name) }
        return own
    }

    /// The record's own field that a name stands for, if it does.
    func recordField(named name: String) -> String? {
        if let (binding, tail) = innermostBinding(of: name) { return binding.recordField.map { $0 + tail } }
        guard settings.binding(of: name) == nil, record?.source(of: name).fields.values(at: name).isBlank == false
        else { return nil }
        return name
    }

    private func innermostBinding(of field: String) -> (binding: Binding, tail: String)? {
        for scope in bindings.reversed() {
            if let found = scope.binding(of: field) { return found }
        }
        return nil
    }

    private mutating func values(of binding: Binding, at tail: String, for use: ShownValue.Use) throws -> FieldValues {
        guard let field = binding.recordField else { return binding.values(at: tail) }
        if tail.isEmpty, let row = record?.source(of: field), let reading = reading(of: field, in: row, for: use) {
            return reading
        }

        let values = binding.values(at: tail)
        guard values.items.isEmpty, !tail.isEmpty, let records, records.problem(withField: field + tail) != nil else {
            return values
        }
        let name = binding.name + tail
        let known = fieldNames(of: binding)
        let hint =
            known.isEmpty ? "write {{\(binding.name)}}, which has no fields" : "there are: " + known.listedBriefly
        throw TemplateFault(
            failure: Failure(.unknownField, "unknown field \(name.quoted)", hint: name.guess(among: known) + hint))
    }

    private mutating func values(ofCell name: String, for use: ShownValue.Use) -> FieldValues {
        guard let record else { return .nothing }
        let row = record.source(of: name)
        if !record.joined.isEmpty, row.location != record.location { usedRow = row.location }
        return values(of: name, in: row, for: use)
    }

    /// A cell of any row, with a warning if it is in doubt.
    mutating func values(of name: String, in row: Record, for use: ShownValue.Use) -> FieldValues {
        let values = reading(of: name, in: row, for: use) ?? row.fields.values(at: name)
        return use == .name ? values.trimmed : values
    }

    private mutating func reading(of name: String, in row: Record, for use: ShownValue.Use) -> FieldValues? {
        guard let (text, doubt) = row.reading(of: name, for: use) else { return nil }
        if var doubt {
            doubt.cause = "the cell \(name.quoted): \(doubt.cause)"
            warn(of: [Diagnostic(doubt, severity: .warning, at: row.location)])
        }
        return FieldValues(JSON(text))
    }

    /// As placeholders name them, such as `item.name`.
    private func fieldNames(of binding: Binding) -> [String] {
        guard let records, let field = binding.recordField else { return [] }
        return records.fieldNames(within: field).map { binding.name + "." + $0 }
    }

    private func requireKnown(_ name: String) throws(TemplateFault) {
        var given: [String] { (bindings + [settings, variables]).flatMap(\.elements).map(\.name) }
        var failure: Failure?
        if let records {
            failure = records.problem(withField: name, besides: given)
        } else if record == nil {
            let hint =
                given.isEmpty ? #"give it in "variables" or "data""# : "there are: " + Set(given).sorted().listedBriefly
            failure = Failure(.unknownField, "unknown field \(name.quoted)", hint: name.guess(among: given) + hint)
        }
        guard var failure else { return }

        if let ofItem = bindings.flatMap(\.elements).last(where: { !$0.values(at: "." + name).items.isEmpty }) {
            failure.hint = "did you mean \((ofItem.name + "." + name).quoted)?"
        } else if [Binding.positionField, Binding.standardItemName].contains(where: name.equalsIgnoringCase) {
            failure.hint = #"only an element with "each", and what is inside it, has that field"#
        }
        throw TemplateFault(failure: failure)
    }

    /// One doubtful cell is one warning, however many values use it.
    mutating func warn(of doubts: [Diagnostic]) {
        warnings += doubts.filter { !warnings.contains($0) }
    }
}

/// A fault of the template, and not of the record that it showed on.
struct TemplateFault: Error {
    let failure: Failure
}

extension Records {
    private static let mostFieldsListed = 60
    /// In characters. A file that is no table may have one huge name.
    private static let longestListed = 200

    /// For a message.
    var fieldList: String {
        fieldNames.prefix(Self.mostFieldsListed).map { String($0.prefix(Self.longestListed)) }.joinedAsList
    }

    /// Why a placeholder cannot ask for that field. Nil when it can. `others` are the names that it may be a slip for.
    func problem(withField name: String, besides others: @autoclosure () -> [String] = []) -> Failure? {
        guard columns(named: name).isEmpty else { return ambiguity(ofField: name) }

        // The places in `attacks.0.name` are no part of a field's name.
        let withoutPlaces = name.split(separator: ".").filter { Int($0) == nil }.joined(separator: ".")
        if table == nil || !joinedPaths.isEmpty, !columns(named: withoutPlaces).isEmpty { return nil }

        let guess = name.guess(among: fieldNames + others())
        return Failure(
            .unknownField, "unknown field \(name.quoted)",
            hint: "\(guess)the fields of \(([path] + joinedPaths).joined(separator: " and ")) are: \(fieldList)")
    }

    /// The names within a field, such as `name` for `attacks.name`.
    func fieldNames(within field: String) -> [String] {
        fieldNames.compactMap { Binding.tail(of: $0, after: field) }.filter { !$0.isEmpty }.map {
            String($0.dropFirst())
        }
    }

    /// Nil unless several columns have that name.
    func ambiguity(ofField name: String) -> Failure? {
        guard columns(named: name).count > 1 else { return nil }
        return Failure(.invalidData, "\(path) has more than one column \(name.quoted)", hint: "rename one of them")
    }

    private func columns(named name: String) -> [String] {
        (fieldNames + RecordContext.builtInFields).all(named: name) { $0 }
    }
}
