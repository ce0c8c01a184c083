import CardPressSupport

/// A description's entries with what matching needs to know of them.
struct ElementTree {
    let entries: [FaceDescription.Entry]
    /// For each entry, the places of those directly inside it.
    let children: [[Int]]
    /// Equal for entries that have the same content at every depth, wherever they lie and whatever their ids.
    let signatures: [Digest]

    init(_ description: FaceDescription) {
        entries = description.entries
        var children = [[Int]](repeating: [], count: entries.count)
        for (place, entry) in entries.enumerated() {
            if let parent = entry.parent { children[parent].append(place) }
        }
        self.children = children

        var signatures = [Digest](repeating: .zero, count: entries.count)
        for place in entries.indices.reversed() {
            signatures[place] = entries[place].signature(children: children[place].map { signatures[$0] })
        }
        self.signatures = signatures
    }

    subscript(place: Int) -> FaceDescription.Entry { entries[place] }

    /// The place of each id that just one element of its kind has.
    var uniqueIDs: [String: Int] {
        let named = entries.indices.filter { entries[$0].id != nil }
        let places = Dictionary(grouping: named) { "\(entries[$0].kind?.rawValue ?? "") \(entries[$0].id ?? "")" }
        return places.compactMapValues { $0.count == 1 ? $0[0] : nil }
    }

    /// The more of these two entries share, the more alike they are.
    func traits(of place: Int) -> Set<Digest> {
        let entry = entries[place]
        var traits = entry.keys.map { "\($0.key)=\($0.value)" } + entry.images.map(\.fingerprint)
        traits += ["at \(entry.box.rect.low.rounded(.down))", "size \(entry.box.size.rounded(.down))"]
        traits += [entry.text, entry.id].compactMap { $0 }
        return Set(traits.map { Digest($0) } + children[place].map { signatures[$0] })
    }
}

extension FaceDescription.Entry {
    func signature(children: [Digest]) -> Digest {
        Digest { digest in
            digest.add(kind?.rawValue ?? "")
            digest.add(text ?? "")
            for (key, value) in keys.sorted(by: { $0.key < $1.key }) {
                digest.add(key)
                digest.add(value)
            }
            for image in images {
                digest.add(image.fingerprint)
            }
            for child in children {
                digest.add(child)
            }
        }
    }
}
