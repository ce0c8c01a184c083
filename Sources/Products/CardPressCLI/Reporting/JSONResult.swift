import CardPress
import Synchronization

typealias JSON = Toolkit.JSONValue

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
    private let progress = Mutex(Progress.nothing)

    /// Adds to the list `cards`.
    func add(card: JSON) throws {
        try print(reaching: .someCards) { hasCards in
            let lead = hasCards ? "," : Self.opening + Self.start(ofMember: "cards") + "["
            return lead + "\n" + Self.cardIndent + card.text(indent: Self.cardIndent)
        }
    }

    /// Ends the list of cards, and then the object with the members that are not nil.
    func finish(_ members: KeyValuePairs<String, JSON?>) throws {
        let emptyList = Self.opening + Self.start(ofMember: "cards") + "[]"
        let endOfList = "\n" + Self.memberIndent + "]"
        try print(reaching: .all) { hasCards in
            (hasCards ? endOfList : emptyList) + Self.ending(with: JSON(object: members))
        }
    }

    /// Prints the whole object, for a command that has no list of cards.
    func finishWithoutCards(_ members: KeyValuePairs<String, JSON?>, and more: [JSON.Member] = []) throws {
        try print(reaching: .all) { _ in Self.opening + Self.ending(with: JSON(object: members, and: more)) }
    }

    func endEarly(problems: [Diagnostic]) {
        try? finish(["ok": JSON(false), "diagnostics": JSON(problems)])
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
        for member in object.members {
            text += start(ofMember: member.key) + member.value.text(indent: memberIndent)
        }
        return text + "\n}\n"
    }
}

/// The parts of `--json` that several commands share.
extension JSON {
    init(_ texts: [String]) {
        self.init(texts.map { JSON($0) })
    }

    init(_ diagnostics: [Diagnostic]) {
        self.init(diagnostics.map(JSON.init(diagnostic:)))
    }

    /// `details` are what the command has to add.
    init<Picture>(card: CardResult<Picture>, and details: [Member] = []) {
        self.init(
            object: [
                "name": JSON(card.name),
                "file": JSON(card.location.file),
                "line": card.location.line.map(JSON.init),
                "tags": JSON(card.tags),
                "count": JSON(card.copies),
                "ok": JSON(!card.hasFailed),
                "inkCoverage": card.inkCoverage.map(JSON.init),
                "diagnostics": JSON(card.diagnostics),
            ],
            and: details)
    }

    private init(diagnostic: Diagnostic) {
        self.init(object: [
            "severity": JSON(diagnostic.severity.rawValue),
            "code": JSON(diagnostic.code.rawValue),
            "message": JSON(diagnostic.message),
            "hint": diagnostic.hint.map(JSON.init),
            "file": diagnostic.location.map { JSON($0.file) },
            "line": diagnostic.location?.line.map(JSON.init),
            "column": diagnostic.location?.column.map(JSON.init),
            "template": diagnostic.templateLocation.map { JSON($0.description) },
            "usedAt": diagnostic.usedAt.map { JSON($0.map(\.description)) },
        ])
    }
}
