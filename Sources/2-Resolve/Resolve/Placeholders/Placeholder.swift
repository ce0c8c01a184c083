import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One `{{field | filter: argument}}`.
struct Placeholder: Sendable {
    /// Written with three braces, so that its value may hold markup.
    let isRaw: Bool
    private let term: Term
    private let filters: [Filter]

    /// `steps` are the pieces between the bars: a term, then any filters.
    init(steps: [String], isRaw: Bool, lookups: NameIndex<LookupTable>) throws {
        self.isRaw = isRaw
        term = try Term(steps.first ?? "")
        filters = try steps.dropFirst().map { try Filter($0, lookups: lookups) }
    }

    var fieldNames: [String] {
        ([term] + filters.flatMap(\.arguments)).compactMap(\.fieldName)
    }

    /// The field's name, if the placeholder gives that as it is.
    var plainField: String? { filters.isEmpty ? term.fieldName : nil }

    func values(_ context: inout RecordContext, usage: Key.Usage) throws -> FieldValues {
        var values = try term.values(&context, for: use(before: 0, usage: usage))
        for (index, filter) in filters.enumerated() {
            let use = use(before: index + 1, usage: usage)
            values = try filter.apply(to: values, context: &context, usage: usage, use: use)
            let size = values.items.reduce(0) { $0 + ($1.text?.utf8.count ?? 0) }
            guard size <= Limit.textBytes else { throw Limit.textTooLong }
        }
        return values
    }

    /// How what enters the filter at `index`, or leaves the last, will be read.
    private func use(before index: Int, usage: Key.Usage) -> ShownValue.Use {
        let last: ShownValue.Use =
            switch usage {
            case .words: isRaw ? .markup : .text
            case .number: .number
            case .other: .name
            }
        return filters[index...].reversed().reduce(last) { $1.useOfInput(result: $0) }
    }
}

extension JSON {
    func asPartOfText() throws -> String {
        guard let text else {
            throw Failure(
                .invalidTemplate, "a whole record or list cannot be part of a text",
                hint: "name one of its fields, as in {{breed.name}}")
        }
        return text
    }
}

extension Sequence<String> {
    /// How a list reads as one text.
    var joinedAsList: String { joined(separator: ", ") }

    /// The first of the names that a message offers.
    var listedBriefly: String { prefix(40).joinedAsList }
}
