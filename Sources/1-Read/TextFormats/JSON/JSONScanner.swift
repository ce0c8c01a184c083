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
