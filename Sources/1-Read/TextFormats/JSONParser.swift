import CardModel
import Support

/// Reads JSON as people type it, with comments and trailing commas, and notes where each value is.
/// A copy of a parser is a bookmark.
package struct JSONParser: Sendable {
    let file: TextFile
    nonisolated(unsafe) private let bytes: UnsafeBufferPointer<UInt8>
    private var offset: Int
    private var line: Int32 = 1
    /// Where the line would start if every character so far were one byte.
    private var lineStart: Int

    package init(_ file: TextFile) {
        (self.file, bytes, offset, lineStart) = (file, file.blob.bytes, file.start, file.start)
    }

    package static func parse(_ file: TextFile) throws -> JSON {
        var parser = JSONParser(file)
        let value = try parser.value()
        try parser.expectEnd()
        return value
    }

    var position: JSON.Position { JSON.Position(line: line, column: Int32(clamping: offset - lineStart + 1)) }
    private var byte: UInt8? { offset < bytes.count ? bytes[offset] : nil }

    /// The next byte that is not space or comment.
    mutating func peek() throws -> UInt8? {
        while let byte {
            switch byte {
            case 32, 9, 10, 13: advance()
            case 0xC2 where bytes[offset + 1] == 0xA0:
                advance()
                advance()
            case 0x1A where offset + 1 == bytes.count: advance()
            case 47 where bytes[offset...].starts(with: [47, 47]): skipLine()
            case 47 where bytes[offset...].starts(with: [47, 42]):
                let start = position
                offset += 2
                while !bytes[offset...].starts(with: [42, 47]) {
                    guard offset < bytes.count else {
                        throw error("the comment is never closed", "end it with */", at: start)
                    }
                    advance()
                }
                offset += 2
            default: return byte
            }
        }
        return nil
    }

    mutating func skipLine() { while let byte, byte != 10, byte != 13 { advance() } }

    mutating func expectEnd() throws {
        if try peek() != nil {
            throw error("there is more after the end of the JSON", "check the brackets before this")
        }
    }

    mutating func value(depth: Int = 0) throws -> JSON {
        guard let first = try peek() else { throw error("the JSON ends where a value should be", "complete the file") }
        let (start, from) = (position, offset)
        defer { if depth <= 2 { file.blob.passed(from: from, to: offset) } }
        if first == 34 { return JSON(.string(try string()), at: start) }
        if first == 91 || first == 123 {
            guard depth < Limit.nesting else {
                throw error("the JSON nests deeper than the limit of 128", "flatten it")
            }
            var (items, members) = ([JSON](), [JSON.Member]())
            try enter()
            while try hasMore(before: first + 2, isFirst: items.isEmpty && members.isEmpty) {
                if first == 91 {
                    items.append(try value(depth: depth + 1))
                } else {
                    let (key, place) = try key()
                    members.append(JSON.Member(key, try value(depth: depth + 1), at: place))
                }
            }
            return JSON(first == 91 ? .array(items) : .object(members), at: start)
        }
        while let byte, byte > 32, byte != 44, byte != 93, byte != 125, byte != 47, byte != 58, byte != 34, byte != 0xC2
        { advance() }
        let word = String(decoding: UnsafeBufferPointer(rebasing: bytes[from..<offset]), as: UTF8.self)
        if first <= 57, word.utf8.allSatisfy({ $0 <= 57 || $0 | 32 == 101 }), Double(word) != nil {
            return JSON(.number(word), at: start)
        }
        switch word.lowercased() {
        case "true": return JSON(.bool(true), at: start)
        case "false": return JSON(.bool(false), at: start)
        case "null": return JSON(.null, at: start)
        default:
            let found = word.isEmpty ? String(Unicode.Scalar(first)) : word
            throw error(
                "expected a value, found \(found.quoted)",
                word.isEmpty ? "add the value, or remove this" : "put text in straight double quotes", at: start)
        }
    }

    /// Steps over an opening bracket.
    mutating func enter() throws { if try peek() != nil { offset += 1 } }

    /// Steps over the comma before the next item, or over the closing bracket.
    mutating func hasMore(before close: UInt8, isFirst: Bool) throws -> Bool {
        let bracket = Unicode.Scalar(close)
        if !isFirst, let next = try peek(), next != close {
            guard next == 44 else {
                throw error("expected , or \(bracket)", "add the missing comma or bracket before this")
            }
            offset += 1
        }
        guard let next = try peek() else {
            throw error("the JSON ends before a closing \(bracket)", "complete the file")
        }
        if next == close { offset += 1 }
        return next != close
    }

    mutating func key() throws -> (String, JSON.Position) {
        guard try peek() == 34 else { throw error("expected a key", "put keys in straight double quotes") }
        let (start, key) = (position, try string())
        guard try peek() == 58 else { throw error("expected : after the key \(key.quoted)", "add a colon") }
        offset += 1
        return (key, start)
    }

    private mutating func string() throws -> String {
        let start = position
        offset += 1
        var (text, from) = ([UInt8](), offset)
        while let byte, byte != 10, byte != 13 {
            guard byte == 34 || byte == 92 else {
                advance()
                continue
            }
            let run = UnsafeBufferPointer(rebasing: bytes[from..<offset])
            offset += 1
            if byte == 34 {
                return text.isEmpty ? String(decoding: run, as: UTF8.self) : String(decoding: text + run, as: UTF8.self)
            }
            text += run
            text += try escape().utf8
            from = offset
        }
        throw error(
            "the string is not closed on its line", "add the closing quote, and write a line break as \\n", at: start)
    }

    private mutating func escape() throws -> Unicode.Scalar {
        let simple: [UInt8: Unicode.Scalar] = [
            34: "\"", 92: "\\", 47: "/", 39: "'", 98: "\u{8}", 102: "\u{C}", 110: "\n", 114: "\r", 116: "\t",
        ]
        if let scalar = byte.flatMap({ simple[$0] }) {
            offset += 1
            return scalar
        }
        func unit(at index: Int) -> UInt32? {
            guard index + 5 <= bytes.count, bytes[index - 1] == 92, bytes[index] == 117, bytes[index + 1] >= 48 else {
                return nil
            }
            return UInt32(String(decoding: bytes[index + 1..<index + 5], as: UTF8.self), radix: 16)
        }
        guard var code = unit(at: offset) else {
            throw error("unknown escape after \\", "write a backslash as \\\\, and paths with /")
        }
        offset += 5
        if (0xD800..<0xDC00).contains(code), let low = unit(at: offset + 1), (0xDC00..<0xE000).contains(low) {
            code = 0x10000 + (code - 0xD800) << 10 + low - 0xDC00
            offset += 6
        }
        return Unicode.Scalar(code) ?? "\u{FFFD}"
    }

    private mutating func advance() {
        let passed = bytes[offset]
        offset += 1
        if passed & 0xC0 == 0x80 { lineStart += 1 }
        if passed == 10 || (passed == 13 && byte != 10) { (line, lineStart) = (line + 1, offset) }
    }

    private func error(_ message: String, _ hint: String, at place: JSON.Position? = nil) -> CardError {
        CardError(message, hint: hint, at: (place ?? position).location(in: file.path))
    }
}

extension JSON.Position {
    package func location(in file: String) -> Diagnostic.Location {
        Diagnostic.Location(file: file, line: Int(line), column: Int(column))
    }
}
