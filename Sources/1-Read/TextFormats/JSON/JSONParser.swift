import CardPressSupport

/// Reads JSON as people type it, with comments and trailing commas, and notes where each value is.
/// A copy of a parser is a bookmark.
package struct JSONParser: Sendable {
    /// The name of an object's member, and where it is written.
    struct Key {
        let name: String
        let position: JSON.Position
    }

    /// A long file is long because of its records, which lie no deeper than this. Memory is let go after each.
    private static let recordDepth = 2

    var scanner: JSONScanner

    package init(_ file: TextFile) {
        scanner = JSONScanner(file)
    }

    /// The one value that a file holds.
    package static func parse(_ file: TextFile) throws -> JSON {
        var parser = JSONParser(file)
        let value = try parser.value()
        try parser.expectEnd()
        return value
    }

    /// `depth` is the number of lists and objects around the value.
    mutating func value(depth: Int = 0) throws -> JSON {
        guard let first = try scanner.peek() else {
            throw scanner.error("the JSON ends where a value should be", hint: "complete the file")
        }
        let position = scanner.position
        let start = scanner.offset
        defer {
            if depth <= Self.recordDepth { scanner.file.blob.passed(from: start, to: scanner.offset) }
        }

        switch first {
        case .quote: return JSON(.string(try scanner.string()), at: position)
        case .openBracket: return JSON(.array(try items(depth: depth)), at: position)
        case .openBrace: return JSON(.object(try members(depth: depth)), at: position)
        default: return JSON(try literal(startingWith: first), at: position)
        }
    }

    /// Steps over an opening bracket.
    mutating func enter() throws {
        if try scanner.peek() != nil { scanner.skipASCII() }
    }

    /// Steps over the comma before the next item, or over the closing bracket.
    mutating func hasMore(before closingBracket: UInt8, isFirst: Bool) throws -> Bool {
        if !isFirst, let next = try scanner.peek(), next != closingBracket {
            guard next == .comma else {
                throw scanner.error(
                    "expected , or \(Unicode.Scalar(closingBracket))",
                    hint: "add the missing comma or bracket before this")
            }
            scanner.skipASCII()
        }

        guard let next = try scanner.peek() else {
            throw scanner.error(
                "the JSON ends before a closing \(Unicode.Scalar(closingBracket))", hint: "complete the file")
        }
        guard next == closingBracket else { return true }
        scanner.skipASCII()
        return false
    }

    /// Takes a key and its colon.
    mutating func key() throws -> Key {
        guard try scanner.peek() == .quote else {
            throw scanner.error("expected a key", hint: "put keys in straight double quotes")
        }
        let position = scanner.position
        let name = try scanner.string()

        guard try scanner.peek() == .colon else {
            throw scanner.error("expected : after the key \(name.quoted)", hint: "add a colon")
        }
        scanner.skipASCII()
        return Key(name: name, position: position)
    }

    mutating func expectEnd() throws {
        guard try scanner.peek() == nil else {
            throw scanner.error("there is more after the end of the JSON", hint: "check the brackets before this")
        }
    }

    private mutating func items(depth: Int) throws -> [JSON] {
        try checkNesting(depth)
        try enter()

        var items: [JSON] = []
        while try hasMore(before: .closeBracket, isFirst: items.isEmpty) {
            items.append(try value(depth: depth + 1))
        }
        return items
    }

    private mutating func members(depth: Int) throws -> [JSON.Member] {
        try checkNesting(depth)
        try enter()

        var members: [JSON.Member] = []
        while try hasMore(before: .closeBrace, isFirst: members.isEmpty) {
            let key = try key()
            members.append(JSON.Member(key.name, try value(depth: depth + 1), at: key.position))
        }
        return members
    }

    private func checkNesting(_ depth: Int) throws {
        guard depth < Limit.nesting else {
            throw scanner.error(
                "the JSON nests deeper than the limit of \(Limit.nesting)", hint: "flatten it", code: .limitExceeded)
        }
    }

    /// Takes a number, or `true`, `false` or `null` in any letter case.
    private mutating func literal(startingWith first: UInt8) throws -> JSON.Value {
        let position = scanner.position
        let word = scanner.word()
        if Self.isNumber(word) { return .number(word) }

        switch word.lowercased() {
        case "true":
            return .bool(true)
        case "false":
            return .bool(false)
        case "null":
            return .null
        case "":
            let punctuation = String(Unicode.Scalar(first))
            throw scanner.error(
                "expected a value, found \(punctuation.quoted)", hint: "add the value, or remove this", at: position)
        default:
            throw scanner.error(
                "expected a value, found \(word.quoted)", hint: "put text in straight double quotes", at: position)
        }
    }

    /// `Double` alone would also take `nan`, `inf` and hexadecimal.
    private static func isNumber(_ word: String) -> Bool {
        let isDecimal = word.utf8.allSatisfy { byte in
            switch byte {
            case .plus, .hyphen, .period, UInt8(ascii: "e"), UInt8(ascii: "E"): true
            default: byte.isASCIIDigit
            }
        }
        return isDecimal && Double(word) != nil
    }
}
