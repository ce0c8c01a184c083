import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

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

    /// The keys of several files as one card's. The weakest file comes first.
    init(merging files: [[JSON.Member]]) {
        var strongestFiles: [Key: Int] = [:]
        var valuesByKey: [Key: [JSON]] = [:]
        for (file, members) in files.enumerated() {
            for member in members {
                guard let key = Key(spelled: member.key) else { continue }
                // Of a key that one file has twice, the later counts.
                if strongestFiles.updateValue(file, forKey: key) == file { valuesByKey[key]?.removeLast() }
                valuesByKey[key, default: []].append(member.value)
            }
        }

        self = files.enumerated().flatMap { file, members in
            members.compactMap { member in
                guard let key = Key(spelled: member.key) else { return member }
                guard strongestFiles[key] == file else { return nil }
                var merged = member
                merged.value.value = Self.merge(member.value, over: valuesByKey[key, default: []].dropLast(), key: key)
                return merged
            }
        }
    }

    /// A null drops what the files before it have.
    private static func merge(_ own: JSON, over weaker: ArraySlice<JSON>, key: Key) -> JSON.Value {
        let isMap = maps.contains(key)
        let strongestFirst = ([own] + weaker.reversed()).prefix { isMap ? $0.members != nil : !$0.isNull }
        guard strongestFirst.count > 1 else { return own.value }

        switch key {
        case .elements: return .array(strongestFirst.reversed().flatMap { $0.items ?? [$0] })
        // The first font of a name is the one that is found.
        case .fonts: return .array(strongestFirst.flatMap { $0.items ?? [$0] })
        case _ where isMap:
            let nameOf = { (entry: JSON.Member) in key == .icons ? entry.key : entry.key.caseFolded }
            var taken: Set<String> = []
            let kept = strongestFirst.compactMap(\.members).map { entries in
                defer { taken.formUnion(entries.map(nameOf)) }
                return entries.filter { !taken.contains(nameOf($0)) }
            }
            return .object(kept.reversed().flatMap { $0 })
        default: return own.value
        }
    }
}
