extension String {
    /// In Unicode scalars.
    private static let longestQuotation = 60

    /// In quotes for a message: short, and with nothing a terminal would act on.
    package var quoted: String {
        let shown = String(String.UnicodeScalarView(unicodeScalars.prefix(Self.longestQuotation)))
        let ellipsis = shown.utf8.count < utf8.count ? "…" : ""
        return "\"\(shown.printable)\(ellipsis)\""
    }

    /// With a space in place of each control code.
    package var printable: String {
        let scalars = unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }
        return String(String.UnicodeScalarView(scalars))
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
