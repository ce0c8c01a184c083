import CardModel
import Support
import TextFormats

/// A string with placeholders in it.
struct TemplateText: Sendable {
    enum Part: Sendable {
        case literal(String)
        case placeholder(Placeholder)
    }

    /// What is done so that a value stays text once the result is read as markup.
    enum Escaping {
        case nothing, values, valuesAndLiterals
    }

    private(set) var parts: [Part] = []

    var placeholders: [Placeholder] { parts.compactMap { if case .placeholder(let found) = $0 { found } else { nil } } }

    static func isTemplate(_ text: String) -> Bool {
        zip(text.utf8, text.utf8.dropFirst()).contains { $0 == 123 && $1 == 123 }
    }

    init(_ text: String, lookups: [JSON.Member]) throws {
        var (rest, literal) = (Array(text.utf8)[...], [UInt8]())
        while let byte = rest.first {
            guard rest.starts(with: [123, 123]) else {
                literal.append(byte)
                rest.removeFirst()
                continue
            }
            if !literal.isEmpty { parts.append(.literal(String(decoding: literal, as: UTF8.self))) }
            literal = []
            let closer = [UInt8](repeating: 125, count: rest.starts(with: [123, 123, 123]) ? 3 : 2)
            rest.removeFirst(closer.count)
            var (pieces, quote, previous): ([[UInt8]], UInt8?, UInt8) = ([[]], nil, 124)
            while quote != nil || !rest.starts(with: closer) {
                guard let byte = rest.popFirst() else {
                    throw Failure(
                        "the braces in \(text.quoted) are never closed",
                        hint:
                            "add \(String(decoding: closer, as: UTF8.self)), or write {{\"{{\"}} for the braces themselves"
                    )
                }
                if quote == nil, byte == 124 { pieces.append([]) } else { pieces[pieces.count - 1].append(byte) }
                if quote != nil, byte == 92, let next = rest.popFirst() { pieces[pieces.count - 1].append(next) }
                // A quote opens only a term, so a field may be called "Owner's name".
                if byte == quote {
                    quote = nil
                } else if quote == nil, byte == 34 || byte == 39, previous == 124 || previous == 58 {
                    quote = byte
                }
                if byte != 32 { previous = byte }
            }
            rest.removeFirst(closer.count)
            parts.append(
                .placeholder(
                    try Placeholder(
                        parts: pieces.map { String(decoding: $0, as: UTF8.self) }, isRaw: closer.count == 3,
                        lookups: lookups)))
        }
        if !literal.isEmpty { parts.append(.literal(String(decoding: literal, as: UTF8.self))) }
    }

    /// `hasGap` says that some placeholder was empty. A lone placeholder may give a list or an object.
    func fill(_ filling: inout Filling, escaping: Escaping) throws -> (value: JSON, hasGap: Bool) {
        var (result, hasGap) = ("", false)
        for part in parts {
            switch part {
            case .literal(let text): result += escaping == .valuesAndLiterals ? text.markupEscaped : text
            case .placeholder(let placeholder):
                let value = try placeholder.value(&filling)
                if value.text == nil, parts.count == 1 { return (value, false) }
                guard let text = value.text else {
                    throw Placeholder.notText
                }
                hasGap = hasGap || text.trimmed.isEmpty
                result += escaping == .nothing || placeholder.isRaw ? text : text.markupEscaped
                guard parts.count == 1 || result.utf8.count <= 8 * Limit.textBytes else { throw Limit.textTooLong }
            }
        }
        return (JSON(result), hasGap)
    }
}
