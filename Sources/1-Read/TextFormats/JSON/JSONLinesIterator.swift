import CardPressModel

/// The values of JSON Lines. After a value that fails, reading goes on from the line below its start.
struct JSONLinesIterator: IteratorProtocol {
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
