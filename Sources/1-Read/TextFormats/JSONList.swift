import CardModel

/// The values of a JSON file, one at a time, so that a long list is never in memory.
package struct JSONList: Sendable {
    package enum Shape: Sendable {
        /// One value that is not a list.
        case single(JSON)
        /// An array, alone or under the key `cards`.
        case array
        /// JSON Lines, where a bad line spoils no other.
        case lines
    }

    package let shape: Shape
    /// What stands beside `cards`.
    package private(set) var otherMembers: [JSON.Member] = []
    private var start: JSONParser

    /// Throws for a syntax error anywhere, except in JSON Lines.
    package init(_ file: TextFile, isLines: Bool) throws {
        var parser = JSONParser(file)
        start = parser
        if isLines {
            shape = .lines
            return
        }
        func skipArray() throws -> JSONParser {
            let bookmark = parser
            try parser.enter()
            var isFirst = true
            while try parser.hasMore(before: 93, isFirst: isFirst) {
                _ = try parser.value(depth: 1)
                isFirst = false
            }
            return bookmark
        }
        var (array, whole) = (JSONParser?.none, JSON(.null))
        switch try parser.peek() {
        case 91: array = try skipArray()
        case 123:
            whole.position = parser.position
            try parser.enter()
            while try parser.hasMore(before: 125, isFirst: otherMembers.isEmpty && array == nil) {
                let (key, position) = try parser.key()
                if array == nil, key.lowercased() == "cards", try parser.peek() == 91 {
                    array = try skipArray()
                } else {
                    otherMembers.append(JSON.Member(key, try parser.value(depth: 1), at: position))
                }
            }
            whole.value = .object(otherMembers)
            if array == nil { otherMembers = [] }
            if array == nil, try parser.peek() == 123 {
                shape = .lines
                return
            }
        default: whole = try parser.value()
        }
        try parser.expectEnd()
        shape = array == nil ? .single(whole) : .array
        start = array ?? start
    }

    package func values() -> AnyIterator<Result<JSON, any Error>> {
        var (parser, isFirst, isDone) = (start, true, false)
        return AnyIterator {
            defer { isFirst = false }
            switch shape {
            case .single(let value): return isFirst ? .success(value) : nil
            case .array:
                if isFirst { try? parser.enter() }
                isDone = isDone || (try? parser.hasMore(before: 93, isFirst: isFirst)) != true
                return isDone ? nil : Result { try parser.value(depth: 1) }
            case .lines:
                var lineStart = parser
                do {
                    guard try parser.peek() != nil else { return nil }
                    lineStart = parser
                    return .success(try parser.value())
                } catch {
                    // A line that is cut short fails only where the next begins.
                    let isCutShort = parser.position.line > lineStart.position.line
                    let place = lineStart.position.location(in: parser.file.path)
                    if (try? lineStart.peek()) != nil { parser = lineStart }
                    parser.skipLine()
                    return .failure(
                        isCutShort
                            ? CardError("the JSON on this line is not complete", hint: "close its brackets", at: place)
                            : error)
                }
            }
        }
    }
}
