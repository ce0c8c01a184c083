import CardPressModel
import CardPressSupport

/// A place in the text of a JSON file. It moves over space, comments, words and strings, and counts lines and columns.
struct JSONScanner: Sendable {
    /// U+00A0 in UTF-8. It comes with JSON that was copied from a web page.
    private enum NoBreakSpace {
        static var first: UInt8 { 0xC2 }
        static var second: UInt8 { 0xA0 }
    }

    let file: TextFile
    /// They live as long as `file` does.
    nonisolated(unsafe) let bytes: UnsafeBufferPointer<UInt8>
    private(set) var offset: Int
    private var line: Int32 = 1
    /// Where the line would start if every character so far were one byte.
    private var lineStart: Int

    init(_ file: TextFile) {
        self.file = file
        bytes = file.blob.bytes
        offset = file.start
        lineStart = offset
    }

    var position: JSON.Position {
        JSON.Position(line: line, column: Int32(clamping: offset - lineStart + 1))
    }

    /// Nil at the end of the file.
    var current: UInt8? { offset < bytes.count ? bytes[offset] : nil }

    private var following: UInt8? { offset + 1 < bytes.count ? bytes[offset + 1] : nil }

    /// Moves to the next byte that is not space or comment, and returns it.
    mutating func peek() throws -> UInt8? {
        while let byte = current {
            switch byte {
            case .space, .tab, .lineFeed, .carriageReturn:
                advance()
            case NoBreakSpace.first where following == NoBreakSpace.second:
                advance()
                advance()
            case .endOfFileMark where following == nil:
                advance()
            case .slash where following == .slash:
                skipLine()
            case .slash where following == .asterisk:
                try skipBlockComment()
            default:
                return byte
            }
        }
        return nil
    }

    /// Steps over the current byte, of which there must be one.
    mutating func advance() {
        let passed = bytes[offset]
        offset += 1
        if passed.isUTF8Continuation { lineStart += 1 }
        if passed == .lineFeed || (passed == .carriageReturn && current != .lineFeed) {
            line += 1
            lineStart = offset
        }
    }

    /// Steps over bytes that are known to be ASCII and to end no line.
    mutating func skipASCII(_ count: Int = 1) {
        offset += count
    }

    /// Stops before the line break.
    mutating func skipLine() {
        while let byte = current, !byte.isLineEnd {
            advance()
        }
    }

    /// Steps over space and comments, if nothing else follows them on their line. It stops before the line break.
    mutating func skipRestOfLine() throws {
        var ahead = self
        while let byte = ahead.current, !byte.isLineEnd {
            switch byte {
            case .space, .tab: ahead.advance()
            case .slash where ahead.following == .slash: ahead.skipLine()
            case .slash where ahead.following == .asterisk: try ahead.skipBlockComment()
            default: return
            }
        }
        self = ahead
    }

    /// Takes what stands without quotes, such as a number or `true`. It is empty before punctuation.
    mutating func word() -> String {
        let start = offset
        while let byte = current, !Self.endsWord(byte) {
            advance()
        }
        return String(decoding: bytes(since: start), as: UTF8.self)
    }

    func bytes(since start: Int) -> UnsafeBufferPointer<UInt8> {
        UnsafeBufferPointer(rebasing: bytes[start..<offset])
    }

    /// An error at `place`, or else here.
    func error(_ message: String, hint: String, at place: JSON.Position? = nil, code: DiagnosticCode = .invalidSyntax)
        -> CardError
    {
        CardError(code, message, hint: hint, at: (place ?? position).location(in: file.path))
    }

    private static func endsWord(_ byte: UInt8) -> Bool {
        switch byte {
        case .comma, .closeBracket, .closeBrace, .slash, .colon, .quote, NoBreakSpace.first: true
        default: byte <= .space
        }
    }

    private mutating func skipBlockComment() throws {
        let start = position
        skipASCII("/*".utf8.count)
        while current != .asterisk || following != .slash {
            guard current != nil else { throw error("the comment is never closed", hint: "end it with */", at: start) }
            advance()
        }
        skipASCII("*/".utf8.count)
    }
}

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
