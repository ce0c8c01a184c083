import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTables
import CardPressTextFormats

/// A string with placeholders in it.
struct TemplateText: Sendable {
    enum Part: Sendable {
        case literal(String)
        case placeholder(Placeholder)
    }

    /// What is escaped so that it stays text once the result is read as markup.
    enum Escaping {
        case nothing
        case values
        /// For a text that has three braces although its element turns markup off.
        case valuesAndLiterals
        /// For a keyword's markup, where `{n}` has a meaning.
        case valuesAndTheirBraces

        fileprivate func escape(value: String) -> String {
            switch self {
            case .nothing: value
            case .values, .valuesAndLiterals: value.markupEscaped
            case .valuesAndTheirBraces: value.markupEscaped.replacing("{", with: "&#123;")
            }
        }
    }

    /// What a lone placeholder makes of a list.
    enum Lists {
        /// One text, with commas.
        case joined
        /// A list, unless it has only one item, as for a pair or a colour.
        case keptIfSeveral
        case kept
    }

    struct Filled {
        /// Text; or, for a lone placeholder, a list or whatever a lookup table holds.
        var value: JSON
        var hasEmptyField = false
        /// Where the value that it starts with was written, if that is a placeholder's.
        var leadingPosition: JSON.Position?
        /// Where each placeholder's value lies in the text, in UTF-8 bytes. They keep the data from upsetting the
        /// direction of the words around it, so there are none unless some letter runs from right to left.
        var fields: [Range<Int>] = []

        /// As `{{width}}mm` is for an empty cell.
        var isUnitAlone: Bool { hasEmptyField && Length.Unit(rawValue: value.text?.trimmed.lowercased() ?? "") != nil }
    }

    private let parts: [Part]

    init(_ text: String, lookups: NameIndex<LookupTable>) throws {
        var scanner = TemplateScanner(text)
        parts = try scanner.parts(lookups: lookups)
    }

    /// As often as they are used.
    var fieldNames: [String] { placeholders.flatMap(\.fieldNames) }

    /// What stands before the first placeholder, and what after the last.
    var literalParts: [String] {
        [parts.first, parts.last].map { part in
            if case .literal(let text) = part { text } else { "" }
        }
    }

    /// The field's name, if the whole text is that field as it is.
    var plainField: String? { parts.count == 1 ? placeholders.first?.plainField : nil }

    /// What filling must escape. `markup` is what the element says, if anything.
    func escaping(markup: Bool?) -> Escaping {
        if markup == true { return .values }
        guard placeholders.contains(where: \.isRaw) else { return .nothing }
        return markup == nil ? .values : .valuesAndLiterals
    }

    func fill(
        _ context: inout RecordContext,
        usage: KeyUsage,
        escaping: Escaping = .nothing,
        lists: Lists = .joined
    ) throws -> Filled {
        var filled = Filled(value: JSON(""))
        var result = ""
        for (index, part) in parts.enumerated() {
            switch part {
            case .literal(let text):
                result += escaping == .valuesAndLiterals ? text.markupEscaped : text
            case .placeholder(let placeholder):
                let values = try placeholder.values(&context, usage: usage)
                if parts.count == 1, let whole = Self.wholeValue(of: values, lists: lists) {
                    return Filled(value: whole)
                }
                if index == 0 { filled.leadingPosition = values.items.first?.position }

                let text = try values.items.count == 1 ? values.items[0].asPartOfText() : values.texts().joinedAsList
                if text.trimmed.isEmpty { filled.hasEmptyField = true }
                let start = result.utf8.count
                result += placeholder.isRaw ? text : escaping.escape(value: text)
                if parts.count > 1, usage == .words { filled.fields.append(start..<result.utf8.count) }
                guard parts.count == 1 || result.utf8.count <= Limit.markupBytes else { throw Limit.textTooLong }
            }
        }
        filled.value = JSON(result)
        if !filled.fields.isEmpty, !result.unicodeScalars.contains(where: \.isInRightToLeftBlock) { filled.fields = [] }
        return filled
    }

    /// Nil if the values are to be text.
    private static func wholeValue(of values: FieldValues, lists: Lists) -> JSON? {
        let keepsList = lists == .kept || (lists == .keptIfSeveral && values.items.count > 1)
        if values.isList, keepsList { return values.json }
        return values.items.count == 1 && values.items[0].text == nil ? values.items[0] : nil
    }

    private var placeholders: [Placeholder] {
        parts.compactMap { part in
            guard case .placeholder(let placeholder) = part else { return nil }
            return placeholder
        }
    }
}

extension Unicode.Scalar {
    /// Unicode keeps these ranges for such scripts (see its DerivedBidiClass.txt).
    fileprivate var isInRightToLeftBlock: Bool {
        switch value {
        case 0x0590...0x08FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF: true
        default: false
        }
    }
}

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
