import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One step after a bar in a placeholder.
enum Filter: Sendable {
    case operation(FilterOperation, arguments: [Term])
    case lookup(LookupTable)

    /// From `name` or `name: arguments`. A lookup table wins over a filter of the same name.
    init(_ source: String, lookups: NameIndex<LookupTable>) throws {
        let name = source.prefix { $0 != ":" }.trimmed
        let arguments = source.drop { $0 != ":" }.dropFirst().trimmed
        let lookup = lookups.element(named: name)

        if arguments.isEmpty, let lookup {
            self = .lookup(lookup)
        } else if let operation = FilterOperation(rawValue: name.caseFolded) {
            self = .operation(operation, arguments: try operation.arguments(in: arguments))
        } else if lookup != nil {
            throw Failure.takesNoArgument("the lookup \(name.quoted)")
        } else {
            let known = FilterOperation.allCases.map(\.rawValue) + lookups.elements.map(\.name)
            throw Failure(
                .invalidTemplate, "unknown filter or lookup \(name.quoted)", hint: name.suggestion(from: known))
        }
    }

    var arguments: [Term] {
        guard case .operation(_, let arguments) = self else { return [] }
        return arguments
    }

    /// How it reads its input, given how its `result` will be read.
    func useOfInput(result: ShownValue.Use) -> ShownValue.Use {
        guard case .operation(let operation, _) = self else { return .name }
        switch operation {
        case .default: return result
        case .repeat: return .number
        case .plus, .minus, .times, .above, .below: return .sum
        case .is, .count: return .name
        case .upper, .lower, .replace: return result == .name || result == .markup ? result : .text
        case .pad, .split, .join: return result == .name ? .name : .text
        }
    }

    /// `use` is how the result will be read.
    func apply(
        to given: FieldValues,
        context: inout RecordContext,
        usage: Key.Usage,
        use: ShownValue.Use
    ) throws -> FieldValues {
        // A lookup's entry may be a list.
        let input = given.isList ? given : FieldValues(given.items.first ?? JSON(.null))
        switch self {
        case .operation(let operation, let terms):
            let warnings = context.warnings
            let argumentUse = operation.useOfArguments(result: use)
            let arguments = try terms.map { try $0.values(&context, for: argumentUse) }
            // A default that is not needed is not used.
            if operation == .default, !input.needsDefault { context.warnings = warnings }
            return try operation.apply(to: input, arguments, language: usage == .words ? context.language : nil)
        case .lookup(let lookup):
            // A missing field is looked up as an empty cell is.
            let keys = input.items.isEmpty ? [""] : try input.texts()
            let entries = try keys.map { try lookup.value(for: $0.trimmed) }
            return FieldValues(entries, isList: input.isList && !input.items.isEmpty)
        }
    }
}

extension Failure {
    static func takesNoArgument(_ subject: String) -> Failure {
        Failure(.invalidTemplate, "\(subject) takes no argument", hint: "remove the colon and what follows it")
    }
}
