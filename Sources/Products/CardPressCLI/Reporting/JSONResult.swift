import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// The one object that `--json` prints. Its list of cards is printed as it grows, so a long run holds none of it.
final class JSONResult: Sendable {
    /// How much has been printed.
    private enum Progress {
        case nothing
        case someCards
        case all
    }

    private static let opening = "{\n  \"version\": 1"
    private static let memberIndent = "  "
    private static let cardIndent = "    "

    /// An interrupt may end the object from another thread.
    private let progress = Locked(Progress.nothing)

    /// Adds to the list `cards`.
    func add(card: JSON) throws {
        try print(reaching: .someCards) { hasCards in
            let lead = hasCards ? "," : Self.opening + Self.start(ofMember: "cards") + "["
            return lead + "\n" + Self.cardIndent + card.written(indent: Self.cardIndent)
        }
    }

    /// Ends the list of cards, and then the object with the members that are not nil.
    func finish(_ members: KeyValuePairs<String, JSON?>, and more: [JSON.Member] = []) throws {
        let emptyList = Self.opening + Self.start(ofMember: "cards") + "[]"
        let endOfList = "\n" + Self.memberIndent + "]"
        try print(reaching: .all) { hasCards in
            (hasCards ? endOfList : emptyList) + Self.ending(with: JSON(object: members, and: more))
        }
    }

    /// Prints the whole object, for a command that has no list of cards.
    func finishWithoutCards(_ members: KeyValuePairs<String, JSON?>, and more: [JSON.Member] = []) throws {
        try print(reaching: .all) { _ in Self.opening + Self.ending(with: JSON(object: members, and: more)) }
    }

    func endEarly(problems: [Diagnostic]) {
        try? finish(["ok": JSON(false), "diagnostics": JSON(diagnostics: problems)])
    }

    private func print(reaching next: Progress, _ text: (_ hasCards: Bool) -> String) throws {
        try progress.withLock { progress in
            guard progress != .all else { return }
            try Console.output(text(progress == .someCards))
            progress = next
        }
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
