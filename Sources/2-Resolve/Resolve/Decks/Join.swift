import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One entry of a card's `join`, as it is written.
struct JoinRule: Sendable {
    private static let keys = (data: "data", on: "on", optional: "optional")
    private static let hint = #"write {"data": "words.csv", "on": "id"}"#

    let file: NamedData
    /// The fields that must be equal.
    let ownField: String
    let joinedField: String
    let isOptional: Bool
    fileprivate let location: Diagnostic.Location?

    /// `context` has the variables and the settings.
    static func all(of card: ComposedCard, context: RecordContext) throws(CardError) -> [JoinRule] {
        var rules: [JoinRule] = []
        for entry in card.json[Card.keys.join].map({ $0.items ?? [$0] }) ?? [] where !entry.isNull {
            do {
                rules.append(try JoinRule(entry, in: card.origin, context: context))
            } catch let error as CardError {
                throw error
            } catch {
                throw CardError([card.origin.diagnostic(.error, Failure(error), at: entry.position)])
            }
        }
        return rules
    }

    private init(_ entry: JSON, in origin: Origin, context: RecordContext) throws {
        let known = [Self.keys.data, Self.keys.on, Self.keys.optional]
        if let unknown = entry.members?.first(where: { !known.contains(where: $0.hasKey) }) {
            throw Failure(
                .invalidValue, "a join has no key \(unknown.key.quoted)", hint: unknown.key.suggestion(from: known))
        }
        guard let data = entry[Self.keys.data], data.string != nil, let on = entry[Self.keys.on] else {
            throw Failure(
                .invalidValue, #"a join needs the name of a file as its "data", and an "on""#, hint: Self.hint)
        }
        let fields = (on.items ?? [on, on]).compactMap { $0.text?.singleSpaced }
        guard fields.count == 2, on.items?.count ?? 2 == 2 else {
            throw on.mismatch("a field, or one for each side", #"write "on": "id", or "on": ["card", "id"]"#)
        }

        file = try NamedData(data, in: origin, context: context)
        ownField = fields[0]
        joinedField = fields[1]
        isOptional = try entry[Self.keys.optional]?.asFlag() ?? false
        location = origin.location(of: on.position)
    }
}

/// A file whose rows add their fields to the records that have the same key.
struct Join: Sendable {
    private let rule: JoinRule
    private let rows: RecordIndex
    /// Whether it has rows, but none for any record.
    private let isIdle: Bool

    var records: Records { rows.records }

    private var title: String { records.path + (rule.file.name.sheet.map { "#" + $0 } ?? "") }

    /// `records` are those that it is joined to, and `wanted` helps to find its header.
    init(_ rule: JoinRule, to records: Records, options: TableOptions, wanted: Set<String>, files: FileSource)
        throws(CardError)
    {
        let joined = try rule.file.records(options: options, wanted: wanted.union([rule.joinedField]), files: files)
        let rows = rule.joinedField.equalsIgnoringCase(Records.keyField) ? joined.byKeyIfPossible : joined
        for failure in [records.problem(withField: rule.ownField), rows.problem(withField: rule.joinedField)] {
            if let failure, !rows.fieldNames.isEmpty { throw CardError([Diagnostic(failure, at: rule.location)]) }
        }

        self.rule = rule
        let index = RecordIndex(rows, by: rule.joinedField)
        guard index.errors.isEmpty else { throw CardError(index.errors) }
        self.rows = index
        // A key that comes from an earlier join is not known yet.
        let ownKeys = records.all().lazy.map { $0.key(in: rule.ownField) }
        isIdle = rule.isOptional && !index.keys.isEmpty && !ownKeys.contains { $0.isEmpty || index.has(key: $0) }
    }

    func apply(to record: inout Record) {
        let key = record.key(in: rule.ownField)
        do {
            if let row = try rows.record(for: key) {
                record.joined.append(row)
                record.problems += row.problems
            } else if !rule.isOptional {
                throw Failure(
                    .invalidData, "\(title) has no row whose \(rule.joinedField) is \(key.quoted)",
                    hint: #"add that row, or give the join "optional": true"#)
            } else if isIdle {
                let cause = "no row of \(title) has the \(rule.joinedField) of any record, so the join does nothing"
                let hint = "its first is \(rows.keys[0].quoted); check \"on\""
                record.problems.append(Diagnostic(.warning, .ignoredKey, cause, hint: hint, at: rule.location))
            }
        } catch {
            record.problems.append(Diagnostic(Failure(error), at: record.location))
        }
    }
}
