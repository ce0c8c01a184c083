import CardPressModel
import CardPressResolve
import CardPressSupport

/// What there is to say of a card after a run, apart from its pictures.
package struct CardSummary: Sendable {
    /// What its pictures are called.
    package let name: String
    /// What people call it.
    package let title: String
    package let location: Diagnostic.Location
    package let tags: [String]
    package let copies: Int
    package let hasBack: Bool
    package var diagnostics: [Diagnostic] = []

    package var hasFailed: Bool { diagnostics.hasErrors }

    init(_ entry: DeckEntry, resolved: ResolvedCard) {
        let front = resolved.front?.card
        name = entry.outputName(for: front)
        let given = front?.name?.trimmed ?? ""
        title = given.isEmpty ? name : given
        location = entry.pending.location
        tags = front?.tags ?? []
        copies = front?.count ?? 1
        hasBack = resolved.back != nil
    }
}
