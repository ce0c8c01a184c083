import CardPressModel
import CardPressSupport

/// The values of a JSON file, one at a time, so that a long list is never in memory.
package struct JSONList: Sendable {
    /// How a file holds its values.
    package enum Shape: Sendable {
        /// One value that is not a list.
        case single(JSON)
        /// An array, alone or under the key `cards`.
        case array
        /// JSON Lines, where a bad line spoils no other.
        case lines
    }

    private static let listKey = "cards"

    package private(set) var shape: Shape = .lines
    /// What stands beside `cards`.
    package private(set) var otherMembers: [JSON.Member] = []
    /// A bookmark at the array's opening bracket, or else at the start of the file.
    private var start: JSONParser

    /// Throws for a syntax error anywhere, except in JSON Lines.
    package init(_ file: TextFile, isLines: Bool) throws {
        start = JSONParser(file)
        if isLines { return }

        var parser = start
        switch try parser.scanner.peek() {
        case UInt8.openBracket: try passArray(&parser)
        case UInt8.openBrace: try passObject(&parser)
        default: shape = .single(try parser.value())
        }

        // One object after another is JSON Lines, whatever the file is called.
        if case .single(let first) = shape, first.members != nil, try parser.scanner.peek() == .openBrace {
            shape = .lines
        } else {
            try parser.expectEnd()
        }
    }

    /// Starts again from the first value at each call.
    package func values() -> AnyIterator<Result<JSON, any Error>> {
        switch shape {
        case .single(let value): AnyIterator(CollectionOfOne(.success(value)).makeIterator())
        case .array: AnyIterator(JSONArrayIterator(at: start))
        case .lines: AnyIterator(JSONLinesIterator(at: start))
        }
    }

    /// Checks the syntax of the array of values, and keeps only its place.
    private mutating func passArray(_ parser: inout JSONParser) throws {
        shape = .array
        start = parser

        try parser.enter()
        var isFirst = true
        while try parser.hasMore(before: .closeBracket, isFirst: isFirst) {
            _ = try parser.value(depth: 1)
            isFirst = false
        }
    }

    /// Reads an object that either holds the array of values or is itself a value.
    private mutating func passObject(_ parser: inout JSONParser) throws {
        let position = parser.scanner.position
        var members: [JSON.Member] = []
        var hasArray = false

        try parser.enter()
        while try parser.hasMore(before: .closeBrace, isFirst: members.isEmpty && !hasArray) {
            let key = try parser.key()
            if !hasArray, key.name.lowercased() == Self.listKey, try parser.scanner.peek() == .openBracket {
                try passArray(&parser)
                hasArray = true
            } else {
                members.append(JSON.Member(key.name, try parser.value(depth: 1), at: key.position))
            }
        }

        if hasArray {
            otherMembers = members
        } else {
            shape = .single(JSON(.object(members), at: position))
        }
    }
}
