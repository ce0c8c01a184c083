extension String {
    /// In Unicode scalars.
    private static let longestQuotation = 60

    /// In quotes for a message: short, and with nothing a terminal would act on.
    package var quoted: String {
        let shown = String(String.UnicodeScalarView(unicodeScalars.prefix(Self.longestQuotation)))
        let ellipsis = shown.utf8.count < utf8.count ? "…" : ""
        return "\"\(shown.printable)\(ellipsis)\""
    }

    /// On one line, and with nothing a terminal would act on. A control code is shown as JSON writes it, `\u001b`.
    package var printable: String {
        if utf8.allSatisfy({ $0.isASCIIGraphic || $0 == .space }) { return self }
        return unicodeScalars.map(\.printable).joined()
    }

    /// Safe as text and as an attribute value in HTML, XML and card markup.
    package var markupEscaped: String {
        var escaped: [UInt8] = []
        for byte in utf8 {
            switch byte {
            case .ampersand: escaped += "&amp;".utf8
            case .lessThan: escaped += "&lt;".utf8
            case .greaterThan: escaped += "&gt;".utf8
            case .quote: escaped += "&quot;".utf8
            case .apostrophe: escaped += "&#39;".utf8
            default: escaped.append(byte)
            }
        }
        return String(decoding: escaped, as: UTF8.self)
    }

    /// With `filler` in front, as far as needed to reach `width`.
    package func padded(to width: Int, with filler: Character = "0") -> String {
        String(repeating: filler, count: Swift.max(0, width - count)) + self
    }
}

extension [String] {
    /// As in `a, b, c and 37 more`.
    package var abridged: String { abridged(to: 3) }

    package func abridged(to most: Int) -> String {
        let listed = prefix(most).joined(separator: ", ")
        return count > most ? "\(listed) and \((count - most).grouped) more" : listed
    }
}

extension Unicode.Scalar {
    /// These turn round the text that follows them, and so can make a line read as another.
    private static let directionOverrides: [ClosedRange<UInt32>] = [0x202A...0x202E, 0x2066...0x2069]

    /// Those of C0 and C1, and delete.
    @inlinable package var isControlCode: Bool { value < 0x20 || (0x7F...0x9F).contains(value) }

    /// As in `\u001b`. The character must lie in the Basic Multilingual Plane.
    package var jsonEscape: String { #"\u"# + String(value, radix: 16).padded(to: 4) }

    fileprivate var printable: String {
        if self == "\n" || self == "\r" || self == "\t" { return " " }
        let isHarmful = isControlCode || Self.directionOverrides.contains { $0.contains(value) }
        return isHarmful ? jsonEscape : String(self)
    }
}
