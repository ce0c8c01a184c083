import Support

/// Gathers the runs of a string, less the pronunciation guides that Japanese Excel adds.
struct RichText {
    private static let escapeOpening = Array("_x".utf16)
    private static let escapeLength = "_x0000_".utf16.count

    private var text = ""
    private var isInGuide = false

    mutating func take(_ event: XMLEvent) {
        switch event {
        case .open("rPh", _): isInGuide = true
        case .close("rPh", _): isInGuide = false
        case .close("t", let run) where !isInGuide: text += Self.unescaped(run)
        default: break
        }
    }

    /// Returns the string, and starts the next.
    mutating func finish() -> String {
        defer { text = "" }
        return text
    }

    /// Excel writes a character that XML cannot hold as `_x000D_` (section 22.9.2.19).
    static func unescaped(_ text: String) -> String {
        guard text.utf8.contains(.underscore) else { return text }

        var units: [UTF16.CodeUnit] = []
        var rest = Array(text.utf16)[...]
        while let unit = rest.first {
            let escaped = escapedUnit(startOf: rest)
            units.append(escaped ?? unit)
            rest.removeFirst(escaped == nil ? 1 : escapeLength)
        }
        return String(decoding: units, as: UTF16.self)
    }

    private static func escapedUnit(startOf units: ArraySlice<UTF16.CodeUnit>) -> UTF16.CodeUnit? {
        guard units.starts(with: escapeOpening), units.count >= escapeLength else { return nil }
        let escape = units.prefix(escapeLength)
        guard escape.last == UTF16.CodeUnit(UInt8.underscore) else { return nil }

        let digits = escape.dropFirst(escapeOpening.count).dropLast()
        return UTF16.CodeUnit(String(decoding: digits, as: UTF16.self), radix: 16)
    }
}
