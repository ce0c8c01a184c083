import CardModel
import TextFormats

/// The one object that `--json` prints. Its list of cards is printed as it grows, so a long run holds none of it.
final class JSONResult {
    private static let opening = "{\n  \"version\": 1"
    private static let memberIndent = "  "
    private static let cardIndent = "    "

    private var hasCards = false

    /// Adds to the list `cards`.
    func add(card: JSON) throws {
        let lead = hasCards ? "," : Self.opening + Self.start(ofMember: "cards") + "["
        try Console.output(lead + "\n" + Self.cardIndent + card.written(indent: Self.cardIndent))
        hasCards = true
    }

    /// Ends the list of cards, and then the object with the members that are not nil.
    func finish(_ members: KeyValuePairs<String, JSON?>, and more: [JSON.Member] = []) throws {
        let emptyList = Self.opening + Self.start(ofMember: "cards") + "[]"
        let endOfList = "\n" + Self.memberIndent + "]"
        try Console.output((hasCards ? endOfList : emptyList) + Self.ending(with: JSON(object: members, and: more)))
    }

    /// Prints the whole object, for a command that has no list of cards.
    func finishWithoutCards(_ members: KeyValuePairs<String, JSON?>, and more: [JSON.Member] = []) throws {
        try Console.output(Self.opening + Self.ending(with: JSON(object: members, and: more)))
    }

    private static func start(ofMember key: String) -> String {
        ",\n\(memberIndent)\"\(key)\": "
    }

    private static func ending(with object: JSON) -> String {
        var text = ""
        for member in object.members ?? [] {
            text += start(ofMember: member.key) + member.value.written(indent: memberIndent)
        }
        return text + "\n}\n"
    }
}
