import CardPressModel
import CardPressResolve
import CardPressSupport

/// A card of a deck, not yet resolved.
package struct DeckEntry: Sendable {
    private static let numberWidth = 3

    let pending: PendingCard
    /// Its file's name, without the extension.
    let stem: String
    /// The problems of its file as a whole.
    let fileDiagnostics: [Diagnostic]
    package internal(set) var isFirstOfRun: Bool = false

    /// The same entry, which need not be resolved again.
    func resolved(as card: ResolvedCard) -> DeckEntry {
        var known = pending
        known.resolve = { card }
        return DeckEntry(pending: known, stem: stem, fileDiagnostics: fileDiagnostics)
    }

    /// What its pictures are called, without `-back` and the extension. `card` is nil if it cannot be read.
    func outputName(for card: Card?) -> String {
        guard let number = pending.number else { return stem }
        if let name = card?.name.map(FilePath.safeName), !name.isEmpty { return name }
        return "\(stem)-\(String(number).padded(to: Self.numberWidth))"
    }
}

extension Side {
    /// What the picture of this side is called, without the extension.
    func pictureName(ofCard name: String) -> String {
        switch self {
        case .front: name
        case .back: name + "-back"
        }
    }
}
