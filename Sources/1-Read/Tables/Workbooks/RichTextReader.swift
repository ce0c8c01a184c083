import CardPressSupport
import CardPressTextFormats

/// Gathers the runs of a string, less the pronunciation guides that Japanese Excel adds.
struct RichTextReader {
    private static let underscore = UTF16.CodeUnit(UInt8.underscore)
    private static let escapeLetter = UTF16.CodeUnit(UInt8(ascii: "x"))
    private static let escapeLength = "_x0000_".utf16.count

    private var runs: [RichText.Run] = []
    /// Of the run that is being read.
    private var traits: Set<RichText.Trait>?
    private var isInGuide = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("rPh", _): isInGuide = true
        case .close("rPh", _): isInGuide = false
        case .close("t", let text) where !isInGuide:
            runs.append(RichText.Run(text: Self.unescaped(text), traits: traits))
        case .open("rPr", _): traits = []
        case .close("r", _): traits = nil
        case .open(let name, let attributes) where traits != nil:
            if let trait = RichText.Trait(element: name, value: attributes["val"]) { traits?.insert(trait) }
        default: break
        }
    }

    /// Returns the string, and starts the next.
    mutating func finish() -> RichText {
        defer { runs = [] }
        return RichText(runs: runs)
    }

    /// Excel writes a character that XML cannot hold as `_x000D_` (section 22.9.2.19).
    static func unescaped(_ text: String) -> String {
        guard text.utf8.contains(.underscore) else { return text }

        var units: [UTF16.CodeUnit] = []
        var rest = Array(text.utf16)[...]
        while let unit = rest.first {
            let escaped = unit == underscore ? escapedUnit(startOf: rest) : nil
            units.append(escaped ?? unit)
            rest.removeFirst(escaped == nil ? 1 : escapeLength)
        }
        return String(decoding: units, as: UTF16.self)
    }

    /// `units` start with an underscore.
    private static func escapedUnit(startOf units: ArraySlice<UTF16.CodeUnit>) -> UTF16.CodeUnit? {
        let escape = units.prefix(escapeLength)
        guard escape.count == escapeLength, escape.last == underscore else { return nil }
        let inside = escape.dropFirst().dropLast()
        guard inside.first == escapeLetter else { return nil }

        let digits = inside.dropFirst()
        return UTF16.CodeUnit(String(decoding: digits, as: UTF16.self), radix: 16)
    }
}
