import CardPressFormats
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// One step after a bar in a placeholder.
enum Filter: Sendable {
    case operation(FilterOperation, arguments: [Term])
    /// The `fallback` stands in for a key that the table lacks.
    case lookup(LookupTable, fallback: Term? = nil)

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

    /// A `default` straight after a lookup is its fallback.
    func followed(by next: Filter?) -> Filter {
        guard case .lookup(let table, _) = self, case .operation(.default, let arguments) = next else { return self }
        return .lookup(table, fallback: arguments.first)
    }

    /// How it reads its input, given how its `result` will be read.
    func useOfInput(result: ShownValue.Use) -> ShownValue.Use {
        guard case .operation(let operation, _) = self else { return .name }
        switch operation {
        case .default: return result
        case .repeat: return .number
        case .plus, .minus, .times, .above, .below: return .sum
        case .format: return .value
        case .markdown: return .text
        case .is, .count: return .name
        case .upper, .lower, .replace: return result == .name || result == .markup ? result : .text
        case .pad, .split, .join: return result == .name ? .name : .text
        }
    }

    /// `use` is how the result will be read.
    func apply(
        to given: FieldValues,
        context: inout RecordContext,
        usage: KeyUsage,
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
        case .lookup(let table, let fallback):
            // A missing field is looked up as an empty cell is, which need not be in the table.
            let keys = input.items.isEmpty ? [""] : try input.texts().map(\.trimmed)
            let entries = try keys.map { key in
                if let entry = try table.value(for: key, use: use, context: &context) { return entry }
                if let fallback { return try fallback.values(&context, for: use).json }
                guard key.isEmpty else { throw table.lack(of: key) }
                return JSON("")
            }
            return FieldValues(entries, isList: input.isList && !input.items.isEmpty)
        }
    }
}

extension Failure {
    static func takesNoArgument(_ subject: String) -> Failure {
        Failure(.invalidTemplate, "\(subject) takes no argument", hint: "remove the colon and what follows it")
    }
}

/// The filters that are built in. Those that change one value change each item of a list.
enum FilterOperation: String, CaseIterable, Sendable {
    case upper
    case lower
    case pad
    case `default`
    case split
    case join
    case `repeat`
    case `is`
    case replace
    case count
    case plus
    case minus
    case times
    case above
    case below
    case format
    case markdown

    private static let widestPadding = 100
    /// Fewer than a `Double` has, which hides the error in sums such as 0.1 + 0.2.
    private static let decimalPlaces = 10

    private var isArithmetic: Bool { [.plus, .minus, .times, .above, .below].contains(self) }

    /// How it reads the fields among its arguments, given how its `result` will be read.
    func useOfArguments(result: ShownValue.Use) -> ShownValue.Use {
        switch self {
        case .default: result
        case .pad: .number
        default: isArithmetic ? .sum : .text
        }
    }

    /// `source` is what follows the colon.
    func arguments(in source: String) throws -> [Term] {
        switch self {
        case .upper, .lower, .count, .markdown:
            guard source.isEmpty else { throw Failure.takesNoArgument("the filter \(rawValue.quoted)") }
            return []
        case .replace:
            guard let pair = try Term.pair(from: source) else {
                throw Failure(
                    .invalidTemplate, "the filter replace needs two arguments", hint: #"write replace: "a", "b""#)
            }
            return pair
        default:
            guard !source.isEmpty else {
                let example = self == .pad || isArithmetic ? "3" : #""…""#
                throw Failure(
                    .invalidTemplate, "the filter \(rawValue) needs an argument", hint: "write \(rawValue): \(example)")
            }
            return [try Term(argument: source)]
        }
    }

    /// There are as many `arguments` as `arguments(in:)` gave.
    func apply(to input: FieldValues, _ arguments: [FieldValues], language: String?) throws -> FieldValues {
        let argument = arguments.first?.items.compactMap(\.text).joinedAsList ?? ""
        switch self {
        case .upper:
            return try input.mapTexts { $0.uppercased(language: language) }
        case .lower:
            return try input.mapTexts { $0.lowercased(language: language) }
        case .pad:
            let width = try wholeNumber(argument, atMost: Self.widestPadding)
            return try input.mapTexts { Self.padded($0, to: width) }
        case .default:
            return input.needsDefault ? arguments[0] : input
        case .split:
            let parts = try input.texts().flatMap { $0.split(separator: argument) }.map(\.trimmed)
            return FieldValues(parts.filter { !$0.isEmpty }.map(JSON.init), isList: true)
        case .join:
            guard input.items.count <= Self.mostCopies(of: argument) else { throw Limit.textTooLong }
            return FieldValues(JSON(try input.texts().joined(separator: argument)))
        case .repeat:
            let copies = try wholeNumber(input.texts().joinedAsList, atMost: Self.mostCopies(of: argument))
            return FieldValues(JSON(String(repeating: argument, count: copies)))
        case .is:
            let texts = try input.texts()
            let flag = argument.truthValue
            let isMatch = (texts + [texts.joinedAsList]).contains { text in
                text.trimmed.equalsIgnoringCase(argument.trimmed) || (flag != nil && text.truthValue == flag)
            }
            return FieldValues(JSON(isMatch))
        case .replace:
            let replacement = try arguments[1].texts().joinedAsList
            return try input.mapTexts { try Self.replacing(argument, with: replacement, in: $0) }
        case .format:
            let format = NumberFormat(argument)
            return try input.mapTexts { $0.trimmed.isEmpty ? "" : try format.show(value: $0.trimmed) }
        case .markdown:
            return FieldValues(JSON(try Markdown.markup(of: input.texts())))
        case .count:
            return FieldValues(JSON(input.isBlank ? 0 : input.items.count))
        case .plus, .minus, .times, .above, .below:
            return try calculate(input, with: number(argument))
        }
    }

    /// A comparison holds for a list if it does for any item.
    private func calculate(_ input: FieldValues, with operand: Double) throws -> FieldValues {
        let numbers = input.items.isEmpty && !input.isList ? [0] : try input.texts().map(number)
        let results: [Double]
        switch self {
        case .above: return FieldValues(JSON(numbers.contains { $0 > operand }))
        case .below: return FieldValues(JSON(numbers.contains { $0 < operand }))
        case .plus: results = numbers.map { $0 + operand }
        case .minus: results = numbers.map { $0 - operand }
        default: results = numbers.map { $0 * operand }
        }

        guard results.allSatisfy(\.isFinite) else {
            throw Failure(
                .invalidTemplate, "the result of \(rawValue) is too large a number", hint: "correct the value")
        }
        return FieldValues(results.map { JSON($0.short(Self.decimalPlaces)) }, isList: input.isList)
    }

    /// An empty text counts as 0.
    private func number(_ text: String) throws -> Double {
        guard let number = text.trimmed.isEmpty ? 0 : Double(decimal: text.trimmed) else {
            throw Failure(.invalidTemplate, "\(rawValue) needs a number, not \(text.quoted)", hint: "correct the value")
        }
        return number
    }

    /// An empty text counts as 0.
    private func wholeNumber(_ text: String, atMost most: Int) throws -> Int {
        if text.trimmed.isEmpty { return 0 }
        guard let count = try? JSON(text).asWholeNumber(in: 0...Double(most)) else {
            throw Failure(
                .invalidTemplate, "\(rawValue) needs a whole number from 0 to \(most.grouped), not \(text.quoted)",
                hint: "correct the value")
        }
        return count
    }

    /// More would pass the limit on a text's characters, or on its bytes.
    private static func mostCopies(of text: String) -> Int {
        min(Limit.textCharacters, Limit.textBytes / max(1, text.utf8.count))
    }

    private static func replacing(_ old: String, with new: String, in text: String) throws -> String {
        guard !old.isEmpty else { return text }
        let parts = text.split(separator: old, omittingEmptySubsequences: false)
        guard parts.count - 1 <= mostCopies(of: new) else { throw Limit.textTooLong }
        return parts.joined(separator: new)
    }

    /// The zeros go after a minus sign, and an empty value stays empty.
    private static func padded(_ text: String, to width: Int) -> String {
        switch text.first {
        case nil: text
        case "-": "-" + String(text.dropFirst()).padded(to: width - 1)
        default: text.padded(to: width)
        }
    }
}

extension FieldValues {
    var needsDefault: Bool { items.count <= 1 && items.allSatisfy { $0.text?.trimmed.isEmpty == true } }

    /// It throws if one of them is a record or a list.
    func texts() throws -> [String] {
        try items.map { try $0.asPartOfText() }
    }

    /// It throws as soon as the results are longer than a text may be.
    fileprivate func mapTexts(_ change: (String) throws -> String) throws -> FieldValues {
        var size = 0
        let changed = try texts().map { text in
            let result = try change(text)
            size += result.utf8.count
            guard size <= Limit.textBytes else { throw Limit.textTooLong }
            return JSON(result)
        }
        return FieldValues(changed, isList: isList)
    }
}
