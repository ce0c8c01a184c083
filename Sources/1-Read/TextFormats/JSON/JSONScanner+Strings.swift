import CardPressSupport

/// Strings and their escapes, as in RFC 8259, section 7.
extension JSONScanner {
    /// The hexadecimal digits after `\u`.
    static let escapeDigitCount = 4
    private static let unicodeEscapeLength = #"\u0000"#.utf8.count

    /// Takes the string whose opening quote is the current byte.
    mutating func string() throws -> String {
        let start = position
        skipASCII()

        // It stays empty in a string without escapes, which is then made straight from the file's bytes.
        var unescaped: [UInt8] = []
        var runStart = offset
        while let byte = current, !byte.isLineEnd {
            switch byte {
            case .quote:
                let run = bytes(since: runStart)
                skipASCII()
                if unescaped.isEmpty { return String(decoding: run, as: UTF8.self) }
                return String(decoding: unescaped + run, as: UTF8.self)
            case .backslash:
                unescaped += bytes(since: runStart)
                unescaped += try escape().utf8
                runStart = offset
            default:
                advance()
            }
        }
        throw error(
            "the string is not closed on its line", hint: #"add the closing quote, and write a line break as \n"#,
            at: start)
    }

    /// Takes the escape whose backslash is the current byte.
    private mutating func escape() throws -> Unicode.Scalar {
        if let unit = escapedCodeUnit() {
            skipASCII(Self.unicodeEscapeLength)
            return scalar(startingWith: unit)
        }

        skipASCII()
        guard let scalar = current.flatMap(Self.scalar(escapedAs:)) else {
            throw error(#"unknown escape after \"#, hint: #"write a backslash as \\, and paths with /"#)
        }
        skipASCII()
        return scalar
    }

    /// Takes the second half of a surrogate pair too. Half a pair becomes the replacement character.
    private mutating func scalar(startingWith unit: UTF16.CodeUnit) -> Unicode.Scalar {
        guard UTF16.isLeadSurrogate(unit), let trail = escapedCodeUnit(), UTF16.isTrailSurrogate(trail) else {
            return Unicode.Scalar(unit) ?? "\u{FFFD}"
        }
        skipASCII(Self.unicodeEscapeLength)
        return UTF16.decode(UTF16.EncodedScalar([unit, trail]))
    }

    /// The value of the `\u` escape that starts here, if one does.
    private func escapedCodeUnit() -> UTF16.CodeUnit? {
        let escape = bytes[offset...].prefix(Self.unicodeEscapeLength)
        guard escape.count == Self.unicodeEscapeLength, escape.starts(with: #"\u"#.utf8) else { return nil }

        // An integer's initializer would take a sign for one of the digits.
        let digits = escape.suffix(Self.escapeDigitCount)
        guard digits.first != .plus, digits.first != .hyphen else { return nil }
        return UTF16.CodeUnit(String(decoding: digits, as: UTF8.self), radix: 16)
    }

    /// `\'` is not JSON, but people type it.
    private static func scalar(escapedAs letter: UInt8) -> Unicode.Scalar? {
        switch Unicode.Scalar(letter) {
        case "\"", "\\", "/", "'": Unicode.Scalar(letter)
        case "b": "\u{8}"
        case "f": "\u{C}"
        case "n": "\n"
        case "r": "\r"
        case "t": "\t"
        default: nil
        }
    }
}
