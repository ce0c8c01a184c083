import CardPressModel
import CardPressResolve
import CardPressSupport

/// What planning keeps of a resolved card.
struct PlannedCard {
    let location: Diagnostic.Location
    /// Its place in a deck file; nil when it has a file to itself.
    let number: Int?
    /// What its pictures are called.
    let outputName: String
    /// The names that `--only` knows it by.
    let names: [String]
    let tags: [String]
    /// None if it cannot be read or is skipped.
    let sides: [Side]
    /// Every file that it names.
    let paths: [String]
    /// Nil unless the plan may keep it.
    let resolved: ResolvedCard?

    init(_ entry: DeckEntry) {
        let resolved = entry.pending.resolve()
        let front = resolved.front?.card
        location = entry.pending.location
        number = entry.pending.number
        outputName = entry.outputName(for: front)
        names = [outputName, front?.name].compactMap { $0 }
        tags = front?.tags ?? []
        sides = Side.allCases.filter { resolved[$0] != nil }
        paths = resolved.files.map(\.path)
        self.resolved = KeptCards.mayKeep(resolved) ? resolved : nil
    }
}
