import CardFormats
import CardModel
import Support

/// A card's JSON with the files that it includes laid under it.
struct ComposedCard: Sendable {
    /// It has no `include`. Its positions tell which file each value is from.
    var json: JSON
    var origin: Origin
    /// From the working folder. Those that could not be read are here too.
    var includedPaths: [String] = []
    var errors: [Diagnostic] = []

    /// The path, from the working folder, of a file that a value of the card names.
    func path(_ name: String, namedBy value: JSON) -> String {
        FilePath.join(origin.folder, FilePath.join(origin.folder(of: value), name))
    }
}

extension [JSON.Member] {
    private static let maps: [Key] = [.styles, .icons, .lookups, .variables]

    /// These keys of a card, over those of a file that it includes.
    func laid(over included: [JSON.Member]) -> [JSON.Member] {
        let ownKeys = Set(compactMap { Key(spelled: $0.key) })
        let kept = included.filter { Key(spelled: $0.key).map(ownKeys.contains) != true }
        let under = JSON(.object(included))

        let merged = map { member in
            guard let key = Key(spelled: member.key), let weaker = under.value(readAs: key) else { return member }
            var member = member
            member.value.value = Self.merge(member.value, over: weaker, key: key)
            return member
        }
        return kept + merged
    }

    /// A null drops what the included file has.
    private static func merge(_ own: JSON, over weaker: JSON, key: Key) -> JSON.Value {
        guard !own.isNull, !weaker.isNull else { return own.value }
        let ownItems = own.items ?? [own]
        let weakerItems = weaker.items ?? [weaker]

        switch key {
        case .elements: return .array(weakerItems + ownItems)
        // The first font of a name is the one that is found.
        case .fonts: return .array(ownItems + weakerItems)
        case _ where maps.contains(key):
            guard let ownEntries = own.members, let weakerEntries = weaker.members else { return own.value }
            let names = Set(ownEntries.map { key == .icons ? $0.key : $0.key.caseFolded })
            return .object(
                weakerEntries.filter { !names.contains(key == .icons ? $0.key : $0.key.caseFolded) } + ownEntries)
        default: return own.value
        }
    }
}
