import CardModel
import Support
import Tables
import TextFormats

/// What a template is filled in with.
struct Filling {
    let record: Record
    let total: Int
    /// Warnings about the cells that were used.
    var notes: [Diagnostic] = []
}

/// One `{{field | filter: argument}}`.
struct Placeholder: Sendable {
    enum Term: Sendable {
        case literal(String)
        /// In lower case.
        case field(String)
    }

    private enum Filter: Sendable {
        case upper, lower
        case builtIn(String, Term)
        case lookup(String, [JSON.Member])
    }

    /// Written with three braces, so that its value may hold markup.
    let isRaw: Bool
    private let term: Term
    private var filters: [Filter] = []
    private static let filtersWithArgument = ["pad", "default", "split", "join", "repeat", "is"]

    var fieldNames: [String] {
        let terms = [term] + filters.compactMap { if case .builtIn(_, let term) = $0 { term } else { nil } }
        return terms.compactMap { if case .field(let name) = $0 { name } else { nil } }
    }

    /// `parts` are the pieces between the bars.
    init(parts: [String], isRaw: Bool, lookups: [JSON.Member]) throws {
        self.isRaw = isRaw
        term = try Self.term(parts[0])
        for part in parts.dropFirst() {
            let (name, argument) = (
                part.prefix { $0 != ":" }.trimmed.lowercased(), part.drop { $0 != ":" }.dropFirst().trimmed
            )
            if argument.isEmpty, let table = lookups.last(where: { $0.key.lowercased() == name })?.value.members {
                filters.append(.lookup(name, table))
            } else if name == "upper" || name == "lower" {
                filters.append(name == "upper" ? .upper : .lower)
            } else if Self.filtersWithArgument.contains(name) {
                guard !argument.isEmpty else {
                    throw Failure(
                        "the filter \(name) needs an argument", hint: "write \(name): \(name == "pad" ? "3" : "\"…\"")")
                }
                filters.append(
                    .builtIn(name, Double(decimal: argument) == nil ? try Self.term(argument) : .literal(argument)))
            } else {
                throw Failure(
                    "unknown filter or lookup \(name.quoted)",
                    hint: name.suggestion(from: ["upper", "lower"] + Self.filtersWithArgument + lookups.map(\.key)))
            }
        }
    }

    private static func term(_ source: String) throws -> Term {
        let text = source.trimmed
        guard let first = text.unicodeScalars.first else {
            throw Failure("the braces name no field", hint: "write {{name}}, or {{\"{{\"}} for the braces themselves")
        }
        guard first == "\"" || first == "'", text.unicodeScalars.count > 1, text.unicodeScalars.last == first else {
            return .field(text.split(whereSeparator: \.isWhitespace).joined(separator: " ").lowercased())
        }
        var (literal, rest) = ("".unicodeScalars, text.unicodeScalars.dropFirst().dropLast())
        while let scalar = rest.popFirst() {
            literal.append(scalar == "\\" ? rest.popFirst().map { $0 == "n" ? "\n" : $0 } ?? scalar : scalar)
        }
        return .literal(String(literal))
    }

    /// Text, or whatever a lookup table holds. Lists are joined with commas.
    func value(_ filling: inout Filling) throws -> JSON {
        var values = try Self.values(of: term, &filling)
        for filter in filters {
            let texts = try Self.texts(values)
            switch filter {
            case .upper: values = texts.map { JSON($0.uppercased()) }
            case .lower: values = texts.map { JSON($0.lowercased()) }
            case .builtIn(let name, let term):
                let argument = try Self.values(of: term, &filling).compactMap(\.text).joined(separator: ", ")
                values = try Self.apply(name, argument, to: texts).map(JSON.init)
            case .lookup(let name, let table):
                values = try (texts.isEmpty ? [""] : texts).map(\.trimmed).map { key in
                    let found = table.last { $0.key == key } ?? table.last { $0.key.lowercased() == key.lowercased() }
                    guard let value = found?.value ?? (key.isEmpty ? JSON("") : nil) else {
                        throw Failure(
                            "the lookup \(name.quoted) has no key \(key.quoted)",
                            hint: "its keys are: " + table.prefix(40).map(\.key).joined(separator: ", "))
                    }
                    return value
                }
            }
            guard values.reduce(0, { $0 + ($1.text?.utf8.count ?? 0) }) <= Limit.textBytes else {
                throw Limit.textTooLong
            }
        }
        if values.count == 1 { return values[0] }
        return JSON(try Self.texts(values).joined(separator: ", "))
    }

    static let notText: Failure = Failure(
        "a whole record or list cannot be part of a text", hint: "name one of its fields, as in {{breed.name}}")

    private static func texts(_ values: [JSON]) throws -> [String] {
        try values.map { value in
            guard let text = value.text else { throw notText }
            return text
        }
    }

    private static func values(of term: Term, _ filling: inout Filling) throws -> [JSON] {
        switch term {
        case .literal(let text): return [JSON(text)]
        case .field("@index"): return [JSON(filling.record.number)]
        case .field("@total"): return [JSON(filling.total)]
        case .field(let name):
            if let note = filling.record.notes[name] {
                filling.notes.append(
                    Diagnostic(
                        .warning, "the cell \(name.quoted): \(note.cause)", hint: note.hint, at: filling.record.location
                    ))
            }
            return filling.record.values(of: name).filter { !$0.isNull }
        }
    }

    private static func apply(_ filter: String, _ argument: String, to texts: [String]) throws -> [String] {
        let whole = texts.joined(separator: ", ")
        func count(_ text: String, most: Int) throws -> Int {
            guard let count = try? JSON(text.trimmed.isEmpty ? "0" : text).asWholeNumber(in: 0...Double(most)) else {
                throw Failure(
                    "\(filter) needs a whole number from 0 to \(most.grouped), not \(text.quoted)",
                    hint: "correct the value")
            }
            return count
        }
        let mostTimes = Limit.textBytes / max(4, argument.utf8.count)
        switch filter {
        case "pad":
            let width = try count(argument, most: 100)
            return texts.map {
                $0.isEmpty
                    ? $0 : $0.first == "-" ? "-" + String($0.dropFirst()).padded(to: width - 1) : $0.padded(to: width)
            }
        case "default": return whole.trimmed.isEmpty ? [argument] : texts
        case "split": return texts.flatMap { $0.split(separator: argument) }.map(\.trimmed).filter { !$0.isEmpty }
        case "join" where texts.count > mostTimes: throw Limit.textTooLong
        case "join": return [texts.joined(separator: argument)]
        case "repeat": return [String(repeating: argument, count: try count(whole, most: mostTimes))]
        default:
            return [String((texts + [whole]).contains { $0.trimmed.lowercased() == argument.trimmed.lowercased() })]
        }
    }
}
