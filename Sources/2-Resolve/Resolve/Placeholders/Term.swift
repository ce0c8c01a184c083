import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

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
