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

    package static let listKey: String = "cards"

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

/// The items of an array whose syntax has been checked already.
private struct JSONArrayIterator: IteratorProtocol {
    private enum Place {
        case beforeArray
        case afterItem
        case afterArray
    }

    private var parser: JSONParser
    private var place = Place.beforeArray

    /// `start` stands at the opening bracket.
    init(at start: JSONParser) {
        parser = start
    }

    mutating func next() -> Result<JSON, any Error>? {
        if place == .afterArray { return nil }
        if place == .beforeArray { try? parser.enter() }

        let hasMore = try? parser.hasMore(before: .closeBracket, isFirst: place == .beforeArray)
        guard hasMore == true else {
            place = .afterArray
            return nil
        }
        place = .afterItem
        return Result { try parser.value(depth: 1) }
    }
}

/// The values of JSON Lines. After a value that fails, reading goes on from the line below its start.
private struct JSONLinesIterator: IteratorProtocol {
    private var parser: JSONParser

    init(at start: JSONParser) {
        parser = start
    }

    mutating func next() -> Result<JSON, any Error>? {
        let previousEnd = parser.scanner.position
        do {
            guard try parser.scanner.peek() != nil else { return nil }
        } catch {
            // A comment that is never closed has taken the rest of the file.
            return .failure(explain(error, since: previousEnd))
        }

        let start = parser
        do {
            return .success(try parser.value())
        } catch {
            let explained = explain(error, since: start.scanner.position)
            parser = start
            parser.scanner.skipLine()
            return .failure(explained)
        }
    }

    /// A line that is cut short fails only where the next begins, so the blame goes back to it.
    private func explain(_ error: any Error, since start: JSON.Position) -> any Error {
        guard parser.scanner.position.line > start.line else { return error }
        return parser.scanner.error("the JSON on this line is not complete", hint: "close its brackets", at: start)
    }
}
