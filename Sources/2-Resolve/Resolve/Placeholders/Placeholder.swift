import CardPressFormats
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One `{{field | filter: argument}}`.
struct Placeholder: Sendable {
    /// Written with three braces, or ending in `markdown`, so that its value may hold markup.
    let isRaw: Bool
    private let term: Term
    private let filters: [Filter]

    /// `steps` are the pieces between the bars: a term, then any filters.
    init(steps: [String], isRaw: Bool, lookups: NameIndex<LookupTable>) throws {
        term = try Term(steps.first ?? "")
        let parsed = try steps.dropFirst().map { try Filter($0, lookups: lookups) }
        filters = parsed.indices.map { parsed[$0].followed(by: parsed.dropFirst($0 + 1).first) }
        if case .operation(.markdown, _) = parsed.last { self.isRaw = true } else { self.isRaw = isRaw }
    }

    var fieldNames: [String] {
        ([term] + filters.flatMap(\.arguments)).compactMap(\.fieldName)
    }

    /// The field's name, if the placeholder gives that as it is.
    var plainField: String? { filters.isEmpty ? term.fieldName : nil }

    func values(_ context: inout RecordContext, usage: KeyUsage) throws -> FieldValues {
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
    private func use(before index: Int, usage: KeyUsage) -> ShownValue.Use {
        let last: ShownValue.Use =
            switch usage {
            case .words: isRaw ? .markup : .text
            case .number: .number
            case .other, .list: .name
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

/// What a placeholder starts from, or a filter's argument.
enum Term: Sendable {
    case literal(String)
    /// As it was written, but with single spaces.
    case field(String)

    /// Text in quotes is a literal, and anything else names a field.
    init(_ source: String) throws {
        let text = source.trimmed
        let scalars = text.unicodeScalars
        guard let first = scalars.first else {
            throw Failure(
                .invalidTemplate, "the braces name no field",
                hint: #"write {{name}}, or {{"{{"}} for the braces themselves"#)
        }
        if first == "\"" || first == "'", scalars.count > 1, scalars.last == first {
            self = .literal(Self.unescaped(scalars.dropFirst().dropLast()))
        } else {
            self = .field(text.singleSpaced)
        }
    }

    /// An argument may also be a number.
    init(argument: String) throws {
        self = Double(decimal: argument.trimmed) == nil ? try Term(argument) : .literal(argument.trimmed)
    }

    /// The two arguments of `"a", "b"`. Nil if there is no comma between them.
    static func pair(from source: String) throws -> [Term]? {
        var quote: Character?
        var isEscaped = false
        let comma = source.indices.first { index in
            let character = source[index]
            defer { isEscaped = !isEscaped && character == "\\" }
            if index == source.startIndex, character == "\"" || character == "'" {
                quote = character
            } else if character == quote, !isEscaped {
                quote = nil
            }
            return quote == nil && character == ","
        }
        guard let comma else { return nil }
        return try [source[..<comma], source[comma...].dropFirst()].map { try Term(argument: String($0)) }
    }

    var fieldName: String? {
        guard case .field(let name) = self else { return nil }
        return name
    }

    func values(_ context: inout RecordContext, for use: ShownValue.Use) throws -> FieldValues {
        switch self {
        case .literal(let text): FieldValues(JSON(text))
        case .field(let name): try context.values(ofField: name, for: use)
        }
    }

    /// `\n` is a line break, and a backslash before anything else gives that.
    private static func unescaped(_ quoted: Substring.UnicodeScalarView) -> String {
        var text = String.UnicodeScalarView()
        var rest = quoted
        while let scalar = rest.popFirst() {
            if scalar == "\\", let escaped = rest.popFirst() {
                text.append(escaped == "n" ? "\n" : escaped)
            } else {
                text.append(scalar)
            }
        }
        return String(text)
    }
}
