import CardPressModel
import CardPressResolve
import CardPressSupport

/// What the last round of `watch` made of each card, so that the next neither resolves nor lays out those that are as
/// they were.
///
/// A card is known by the fingerprint of its record or its JSON. It is forgotten when a file changes that has the name
/// of one of its own. Folders are left out of that, since a file that appears in one may take the place of another's.
package struct CardMemory: Sendable {
    /// The cards of one record, as they were drawn. Each round passes thousands on, so it is a reference.
    final class Known: Sendable {
        let items: [Gallery.Item]
        fileprivate let plan: PlannedCard
        fileprivate let cards: [CardResult<WrittenPicture>]
        /// Nil if it is to be tried again in every round, as a card that has failed is.
        fileprivate let key: Digest?
        fileprivate let pictures: [(path: String, stamp: FileStamp?)]
        fileprivate let fileNames: [String]

        /// For a slot whose cards have just been drawn.
        init(_ cards: [CardResult<WrittenPicture>], items: [Gallery.Item], in slot: Slot) {
            self.items = items
            plan = slot.plan
            self.cards = cards.map { $0.with(pictures: $0.pictures.mapValues(\.unchanged)) }
            pictures = cards.flatMap(\.sides).map { ($0.picture.path, FileStamp($0.picture.path)) }
            fileNames = Set(slot.plan.paths + [slot.ownFile].compactMap(\.self)).map(FilePath.name(of:))

            if cards.contains(where: \.hasFailed) {
                key = nil
            } else if plan.hasName, cards.allSatisfy(\.diagnostics.isEmpty) {
                key = slot.keys?.anywhere
            } else {
                key = slot.keys?.inPlace
            }
        }

        fileprivate var hasItsPictures: Bool { pictures.allSatisfy { FileStamp($0.path) == $0.stamp } }
    }

    /// A record of the deck as it is now.
    final class Slot: Sendable {
        let plan: PlannedCard
        /// Nil if it has to be drawn.
        let known: Known?
        /// Set if it has to be drawn, and can be known after that.
        fileprivate let keys: Keys?
        /// That of a card which has a file to itself. It may be read once more to be drawn.
        fileprivate let ownFile: String?

        fileprivate init(_ entry: DeckEntry, plan: PlannedCard, known: Known? = nil, keys: Keys? = nil) {
            var plan = plan
            plan.resolved = nil
            plan.location = entry.pending.location
            plan.number = entry.pending.number
            self.plan = plan
            self.known = known
            self.keys = keys
            ownFile = entry.pending.number == nil ? entry.file : nil
        }

        /// Those that are known, where the record is now.
        var knownCards: [CardResult<WrittenPicture>]? {
            known?.cards.map { card in
                var moved = card
                moved.location = plan.location
                return moved
            }
        }
    }

    fileprivate struct Keys {
        /// For a card that is the same in any row, since it has a name and no warning.
        let anywhere: Digest
        let inPlace: Digest
    }

    private var known: [Digest: Known] = [:]

    var isEmpty: Bool { known.isEmpty }

    /// `plan` is asked only for a card that is not known.
    func slot(for entry: DeckEntry, plan: () -> PlannedCard) -> Slot {
        guard let fingerprint = entry.pending.fingerprint() else { return Slot(entry, plan: plan()) }
        let anywhere = Digest(combining: entry.file, entry.fileDiagnostics.map(\.description), fingerprint.content)
        lazy var inPlace = Digest(combining: anywhere, fingerprint.places(), entry.pending.number ?? 0)

        guard let found = known[anywhere] ?? known[inPlace], found.hasItsPictures else {
            return Slot(entry, plan: plan(), keys: Keys(anywhere: anywhere, inPlace: inPlace))
        }
        return Slot(entry, plan: found.plan, known: found)
    }

    mutating func remember(_ card: Known) {
        if let key = card.key { known[key] = card }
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
}
