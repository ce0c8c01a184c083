import CardPressModel
import CardPressSupport

/// The items of an array whose syntax has been checked already.
struct JSONArrayIterator: IteratorProtocol {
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
