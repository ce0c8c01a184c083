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
        usage: Key.Usage,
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
                result += escaping == .nothing || placeholder.isRaw ? text : text.markupEscaped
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
