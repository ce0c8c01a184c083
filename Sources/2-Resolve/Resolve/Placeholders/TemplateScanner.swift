import CardPressModel
import CardPressSupport

/// Splits a string into literal text and placeholders.
struct TemplateScanner {
    private let source: String
    private var rest: ArraySlice<UInt8>

    init(_ source: String) {
        self.source = source
        rest = Array(source.utf8)[...]
    }

    mutating func parts(lookups: NameIndex<LookupTable>) throws -> [TemplateText.Part] {
        var parts: [TemplateText.Part] = []
        while !rest.isEmpty {
            guard rest.starts(with: "{{".utf8) else {
                parts.append(.literal(literal()))
                continue
            }
            let isRaw = rest.starts(with: "{{{".utf8)
            let steps = try steps(closedBy: isRaw ? "}}}" : "}}")
            parts.append(.placeholder(try Placeholder(steps: steps, isRaw: isRaw, lookups: lookups)))
        }
        return parts
    }

    /// Up to the next placeholder.
    private mutating func literal() -> String {
        var bytes: [UInt8] = []
        while !rest.starts(with: "{{".utf8), let byte = rest.popFirst() {
            bytes.append(byte)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// Takes a whole placeholder, and gives the pieces between its bars.
    private mutating func steps(closedBy closer: String) throws -> [String] {
        rest.removeFirst(closer.utf8.count)
        var steps: [[UInt8]] = []
        var step: [UInt8] = []
        // A quote opens only where a term starts, so a field may be called "Owner's name".
        var isAtTerm = true

        while !rest.starts(with: closer.utf8) {
            guard let byte = rest.popFirst() else {
                throw Failure(
                    .invalidTemplate, "the braces in \(source.quoted) are never closed",
                    hint: #"add \#(closer), or write {{"{{"}} for the braces themselves"#)
            }
            if byte == .bar {
                steps.append(step)
                step = []
            } else if isAtTerm, byte == .quote || byte == .apostrophe {
                step += try quotation(openedBy: byte)
            } else {
                step.append(byte)
            }
            let partsArguments = byte == .comma && !steps.isEmpty
            if byte != .space { isAtTerm = byte == .bar || byte == .colon || partsArguments }
        }

        rest.removeFirst(closer.utf8.count)
        return (steps + [step]).map { String(decoding: $0, as: UTF8.self) }
    }

    /// With its quotes and its backslashes. It may hold bars and braces.
    private mutating func quotation(openedBy quote: UInt8) throws -> [UInt8] {
        var bytes = [quote]
        var hasEscapedQuote = false
        while let byte = rest.popFirst() {
            bytes.append(byte)
            if byte == quote {
                let endsTerm = rest.first { $0 != .space }.map { [.bar, .comma, .closeBrace].contains($0) } ?? true
                if endsTerm || !hasEscapedQuote { return bytes }
                break
            }
            if byte == .backslash, let escaped = rest.popFirst() {
                bytes.append(escaped)
                hasEscapedQuote = hasEscapedQuote || escaped == quote
            }
        }

        guard hasEscapedQuote else {
            throw Failure(
                .invalidTemplate, "a quote in \(source.quoted) is never closed", hint: "close it before the braces")
        }
        throw Failure(
            .invalidTemplate, "a backslash in \(source.quoted) escapes the quote after it",
            hint: #"for a backslash itself write \\, which in a JSON string is \\\\"#)
    }
}
