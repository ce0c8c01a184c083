import CardPressFormats
import CardPressSupport

/// A text with Anki's cloze deletions: `{{c1::Paris}}`, or `{{c1::Paris::city}}` with a hint. They may nest, and
/// `{{c1,2::Paris}}` belongs to two cards.
struct Cloze {
    private struct Deletion {
        let numbers: [Int]
        /// As it was written, for one that is never closed.
        let opener: String
        var parts: [Part] = []
        var hint: String?
    }

    private enum Part {
        case text(String)
        case deletion(Deletion)
    }

    /// Anki makes no more cards of one note, and none for the number 0.
    private static let highestNumber = 500
    private static let opening = "{{c"
    private static let divider = "::"
    private static let closing = "}}"

    private var parts: [Part] = []
    /// The innermost is last.
    private var openDeletions: [Deletion] = []
    private var foundNumbers: Set<Int> = []

    /// Nil for a text without deletions.
    init?(_ text: String) {
        guard text.hasPlaceholder else { return nil }

        var rest = Array(text.utf8)[...]
        var plain: [UInt8] = []
        while !rest.isEmpty {
            if openDeletions.count < Limit.nesting, let deletion = Self.takeOpener(from: &rest) {
                add(&plain)
                openDeletions.append(deletion)
            } else if !openDeletions.isEmpty, rest.starts(with: Self.closing.utf8) {
                rest.removeFirst(Self.closing.utf8.count)
                add(&plain)
                closeDeletion()
            } else {
                plain.append(rest.removeFirst())
            }
        }
        add(&plain)

        parts += openDeletions.flatMap { [.text($0.opener)] + $0.parts }
        if foundNumbers.isEmpty { return nil }
    }

    /// Of its cards, in rising order.
    var numbers: [Int] { foundNumbers.sorted() }

    /// With every deletion shown.
    var answer: String { Self.text(of: parts, hiding: nil) }

    /// With the deletions of one card hidden.
    func prompt(ofCard number: Int) -> String {
        Self.text(of: parts, hiding: number)
    }

    private static func text(of parts: [Part], hiding number: Int?) -> String {
        parts.reduce(into: "") { result, part in
            switch part {
            case .text(let text):
                result += text
            case .deletion(let deletion) where deletion.numbers.contains { $0 == number }:
                result += "[\(deletion.hint ?? "…")]"
            case .deletion(let deletion):
                result += text(of: deletion.parts, hiding: number)
            }
        }
    }

    private static func takeOpener(from rest: inout ArraySlice<UInt8>) -> Deletion? {
        guard rest.starts(with: opening.utf8) else { return nil }
        let list = rest.dropFirst(opening.utf8.count).prefix { $0.isASCIIDigit || $0 == .comma }
        guard rest[list.endIndex...].starts(with: divider.utf8) else { return nil }

        let numbers = list.split(separator: .comma).compactMap { Int(String(decoding: $0, as: UTF8.self)) }
        guard !numbers.isEmpty else { return nil }
        let end = list.endIndex + divider.utf8.count
        defer { rest = rest[end...] }
        return Deletion(
            numbers: numbers.map { min($0, highestNumber) },
            opener: String(decoding: rest[..<end], as: UTF8.self))
    }

    /// The hint is what follows the first `::` after any deletions inside.
    private mutating func closeDeletion() {
        guard var deletion = openDeletions.popLast() else { return }
        if case .text(let text) = deletion.parts.last, let divider = text.firstRange(of: Self.divider) {
            let hint = text[divider.upperBound...]
            deletion.hint = hint.isEmpty ? nil : String(hint)
            deletion.parts[deletion.parts.count - 1] = .text(String(text[..<divider.lowerBound]))
        }
        foundNumbers.formUnion(deletion.numbers.filter { $0 > 0 })
        add(.deletion(deletion))
    }

    /// Empties `plain`.
    private mutating func add(_ plain: inout [UInt8]) {
        add(.text(String(decoding: plain, as: UTF8.self)))
        plain.removeAll()
    }

    private mutating func add(_ part: Part) {
        if openDeletions.isEmpty {
            parts.append(part)
        } else {
            openDeletions[openDeletions.count - 1].parts.append(part)
        }
    }
}
