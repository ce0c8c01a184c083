import CardPressGeometry
import CardPressSupport

/// The syntax of CSS: declarations, lists, blocks and functions.
enum CSS {
    struct Declaration {
        let name: String
        var value: String
        var isImportant = false
    }

    /// A rule, as in `prelude { body }`, or one that ends in a semicolon and has no body.
    struct Rule {
        let prelude: String
        let body: Substring
    }

    struct Function {
        /// In small letters.
        let name: String
        let arguments: Substring
        /// From its name to its closing bracket, in the text that it was found in.
        let range: Range<String.Index>
    }

    private static let openParenthesis = UInt8(ascii: "(")
    private static let closeParenthesis = UInt8(ascii: ")")

    static func withoutComments(_ text: String) -> String {
        guard text.utf8.contains(.asterisk) else { return text }
        var kept: [UInt8] = []
        var rest = ArraySlice(text.utf8)
        while let byte = rest.popFirst() {
            if byte == .slash, rest.first == .asterisk {
                rest = rest[(rest.dropFirst().firstRange(of: "*/".utf8)?.upperBound ?? rest.endIndex)...]
            } else if byte == .quote || byte == .apostrophe {
                let string = rest.prefix(rest.prefix { $0 != byte && $0 != .lineFeed }.count + 1)
                kept += [byte] + string
                rest = rest[string.endIndex...]
            } else {
                kept.append(byte)
            }
        }
        return String(decoding: kept, as: UTF8.self)
    }

    /// The items of a list, trimmed. A separator inside brackets or quotes does not count.
    static func split(_ text: Substring, at separator: UInt8) -> [String] {
        var items: [Substring] = []
        var start = text.startIndex
        forEachOuterByte(of: text) { byte, index in
            guard byte == separator || (separator == .space && byte < .space) else { return }
            items.append(Substring(text.utf8[start..<index]))
            start = text.utf8.index(after: index)
        }
        return (items + [Substring(text.utf8[start...])]).map(\.trimmed).filter { !$0.isEmpty }
    }

    static func declarations(in block: Substring) -> [Declaration] {
        split(block, at: .semicolon).compactMap { text in
            guard let colon = text.utf8.firstIndex(of: .colon) else { return nil }
            let name = Substring(text.utf8[..<colon]).trimmed
            var value = Substring(text.utf8[colon...].dropFirst())

            let mark = value.utf8.lastIndex(of: UInt8(ascii: "!"))
            let isImportant = mark.map { Substring(value.utf8[$0...].dropFirst()).trimmed.lowercased() } == "important"
            if isImportant, let mark { value = Substring(value.utf8[..<mark]) }
            // Only a variable's name keeps its letter case.
            return Declaration(
                name: name.hasPrefix("--") ? name : name.lowercased(), value: value.trimmed, isImportant: isImportant)
        }
    }

    static func rules(in sheet: Substring) -> [Rule] {
        var rules: [Rule] = []
        var start = sheet.startIndex
        var opening: String.Index?
        func end(at index: String.Index) {
            let body = opening.map { Substring(sheet.utf8[$0..<index].dropFirst()) } ?? ""
            rules.append(Rule(prelude: Substring(sheet.utf8[start..<(opening ?? index)]).trimmed, body: body))
            opening = nil
        }
        forEachOuterByte(of: sheet) { byte, index in
            if byte == .openBrace { opening = index }
            guard byte == .closeBrace || byte == .semicolon else { return }
            end(at: index)
            start = sheet.utf8.index(after: index)
        }
        end(at: sheet.endIndex)
        return rules
    }

    /// Those that are not inside another.
    static func functions(in value: String) -> [Function] {
        guard value.utf8.contains(openParenthesis) else { return [] }
        let bytes = value.utf8
        var functions: [Function] = []
        var opening: String.Index?
        forEachOuterByte(of: value[...]) { byte, index in
            if byte == openParenthesis { opening = index }
            guard byte == closeParenthesis, let open = opening else { return }
            opening = nil

            let before = bytes[..<open].reversed()
            let gap = before.prefix { $0 == .space }.count
            let length = before.dropFirst(gap).prefix { $0.isASCIILetter || $0.isASCIIDigit || $0 == .hyphen }.count
            let start = bytes.index(open, offsetBy: -gap - length)
            functions.append(
                Function(
                    name: Substring(bytes[start..<open]).trimmed.lowercased(),
                    arguments: Substring(bytes[open..<index].dropFirst()),
                    range: start..<bytes.index(after: index)))
        }
        return functions
    }

    static func unquoted(_ text: Substring) -> String {
        let text = text.trimmed
        return text.first == "'" || text.first == "\"" ? String(text.dropFirst().dropLast()) : text
    }

    /// Visits what is outside all quotes and brackets, and the outermost brackets themselves.
    private static func forEachOuterByte(of text: Substring, _ visit: (UInt8, String.Index) -> Void) {
        var depth = 0
        var quote: UInt8?
        var isEscaped = false
        for (index, byte) in zip(text.utf8.indices, text.utf8) {
            if isEscaped || byte == .backslash {
                isEscaped.toggle()
            } else if quote != nil {
                if byte == quote || byte == .lineFeed { quote = nil }
            } else if byte == .quote || byte == .apostrophe {
                quote = byte
            } else {
                if byte == closeParenthesis || byte == .closeBracket || byte == .closeBrace {
                    depth = max(0, depth - 1)
                }
                if depth == 0 { visit(byte, index) }
                if byte == openParenthesis || byte == .openBracket || byte == .openBrace { depth += 1 }
            }
        }
    }
}

/// A number with its unit, as an SVG's attributes and styles write it.
struct SVGLength {
    /// As in CSS.
    static let pixelsPerInch = 96.0
    /// What a browser gives the page around a drawing.
    static let pageFontSize = 16.0

    private static let pixelsPerUnit: [String: Double] = [
        "": 1,
        "px": 1,
        "in": pixelsPerInch,
        "cm": pixelsPerInch / 2.54,
        "mm": pixelsPerInch / 25.4,
        "q": pixelsPerInch / 101.6,
        "pt": pixelsPerInch / 72,
        "pc": pixelsPerInch / 6,
        "rem": pageFontSize,
    ]

    let number: Double
    /// In small letters, and empty if it has none.
    let unit: String

    /// Those of a list. As in path data, a sign or a second point is enough to start the next. Empty if it has a
    /// mistake.
    static func list(_ text: some StringProtocol) -> [SVGLength] {
        var rest = ArraySlice(text.utf8)
        var lengths: [SVGLength] = []
        while true {
            rest = rest.drop { $0 <= .space || $0 == .comma }
            if rest.isEmpty { return lengths }

            let digits = rest.leadingNumber
            guard let number = Double(decimal: String(decoding: digits, as: UTF8.self)) else { return [] }
            let unit = rest[digits.endIndex...].prefix { $0.isASCIILetter || $0 == .percent }
            lengths.append(SVGLength(number: number, unit: String(decoding: unit, as: UTF8.self).lowercased()))
            rest = rest[unit.endIndex...]
        }
    }

    static func numbers(in list: String?) -> [Double] {
        Self.list(list ?? "").map(\.number)
    }

    /// `whole` is what a percentage is of. Nil for a unit that has no length here.
    func pixels(of whole: Double?, fontSize: Double = pageFontSize) -> Double? {
        switch unit {
        case "%": whole.map { $0 * number / 100 }
        case "em": number * fontSize
        case "ex": number * fontSize / 2
        default: Self.pixelsPerUnit[unit].map { $0 * number }
        }
    }

    var degrees: Double? { Affine.degreesPerUnit[unit].map { $0 * number } }

    /// 0.5 for `50%` and for `0.5`.
    var fraction: Double { unit == "%" ? number / 100 : number }
}

extension SVGLength {
    /// Nil unless the text is just one.
    init?(_ text: String?) {
        let all = Self.list(text ?? "")
        guard all.count == 1 else { return nil }
        self = all[0]
    }
}
