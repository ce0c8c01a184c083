import CardPressModel
import CardPressResolve
import CardPressSupport

/// What the last round of `watch` made of each card, so that the next neither resolves nor lays out those that are as
/// they were.
///
/// A card is known by the fingerprint of its record or its JSON. It is forgotten when a file changes that has the name
/// of one of its own. Folders are left out of that, since a file that appears in one may take the place of another's.
package struct CardMemory: Sendable {
    /// The cards of one record, as they were drawn.
    struct Known: Sendable {
        fileprivate(set) var plan: PlannedCard
        fileprivate(set) var cards: [CardResult<WrittenPicture>]
        let items: [Gallery.Item]
        fileprivate let pictureStamps: [FileStamp?]
        fileprivate let fileNames: [String]
    }

    /// A record of the deck as it is now.
    struct Slot: Sendable {
        let plan: PlannedCard
        /// Nil if it has to be drawn.
        let known: Known?
        fileprivate let keys: Keys?
        /// That of a card which has a file to itself. It may be read once more to be drawn.
        fileprivate let ownFile: String?
    }

    fileprivate struct Keys {
        /// For a card that is the same in any row, since it has a name and no warning.
        let anywhere: Digest
        let inPlace: Digest

        init?(of entry: DeckEntry) {
            guard let fingerprint = entry.pending.fingerprint() else { return nil }
            anywhere = Digest(combining: entry.file, entry.fileDiagnostics.map(\.description), fingerprint.content)
            inPlace = Digest(combining: anywhere, fingerprint.places, entry.pending.number ?? 0)
        }
    }

    private var known: [Digest: Known] = [:]

    var isEmpty: Bool { known.isEmpty }

    /// `plan` is asked only for a card that is not known.
    func slot(for entry: DeckEntry, plan: () -> PlannedCard) -> Slot {
        let keys = Keys(of: entry)
        let ownFile = entry.pending.number == nil ? entry.file : nil
        guard let keys, var found = known[keys.anywhere] ?? known[keys.inPlace],
            found.pictureStamps == Self.pictureStamps(of: found.cards)
        else {
            var planned = plan()
            planned.resolved = nil
            return Slot(plan: planned, known: nil, keys: keys, ownFile: ownFile)
        }

        found.plan.location = entry.pending.location
        found.plan.number = entry.pending.number
        for index in found.cards.indices {
            found.cards[index].location = entry.pending.location
        }
        return Slot(plan: found.plan, known: found, keys: keys, ownFile: ownFile)
    }

    /// What is to be known of a slot whose cards have just been drawn.
    static func known(_ cards: [CardResult<WrittenPicture>], items: [Gallery.Item], in slot: Slot) -> Known {
        let paths = Set(slot.plan.paths + [slot.ownFile].compactMap(\.self))
        return Known(
            plan: slot.plan, cards: cards.map { $0.with(pictures: $0.pictures.mapValues(\.unchanged)) }, items: items,
            pictureStamps: pictureStamps(of: cards), fileNames: paths.map(FilePath.name(of:)))
    }

    /// A card that has failed is tried again in every round.
    mutating func remember(_ card: Known, in slot: Slot) {
        guard let keys = slot.keys, !card.cards.contains(where: \.hasFailed) else { return }
        let isSameAnywhere = card.plan.hasName && card.cards.allSatisfy(\.diagnostics.isEmpty)
        known[isSameAnywhere ? keys.anywhere : keys.inPlace] = card
    }

    /// `changed` are the paths of files and folders that have changed, appeared or gone.
    mutating func forgetCards(affectedBy changed: [(path: String, wasFolder: Bool)]) {
        // Any text may fall back on any font, and a file with a `#` in its name takes the place of a part of an SVG.
        let names = Set(changed.map { FilePath.name(of: $0.path) })
        guard !names.contains(where: { FontFile.isNamed(by: $0) || $0.contains("#") }) else { return known = [:] }

        let hasFolder = changed.contains(where: \.wasFolder)
        known = known.filter { _, card in
            !(hasFolder && card.plan.hasFontFolder) && !card.fileNames.contains(where: names.contains)
        }
    }

    private static func pictureStamps(of cards: [CardResult<WrittenPicture>]) -> [FileStamp?] {
        cards.flatMap(\.sides).map { FileStamp($0.picture.path) }
    }
}
