import CardPressSupport

/// Finds which element of the golden each element of the new picture is: by its id, else by its content, else by
/// likeness among the children of one group. So an inserted element does not make the later ones look changed.
struct ElementMatching {
    private typealias Candidate = (old: Int, new: Int, likeness: Double)

    /// The share of their traits that two elements must have in common to be taken for one.
    private static let leastLikeness = 0.4
    /// Beyond this many pairs of siblings, likeness is not looked for.
    private static let mostComparedPairs = 100_000

    /// For each old place, the new one.
    private(set) var newPlaces: [Int?]
    /// For each new place, the old one.
    private(set) var oldPlaces: [Int?]
    private let old: ElementTree
    private let new: ElementTree
    /// Pairs whose children have yet to be matched.
    private var unopened: [(old: Int, new: Int)] = []

    init(old: ElementTree, new: ElementTree) {
        self.old = old
        self.new = new
        newPlaces = Array(repeating: nil, count: old.entries.count)
        oldPlaces = Array(repeating: nil, count: new.entries.count)

        pair(0, 0)
        let oldIDs = old.uniqueIDs
        for (id, place) in new.uniqueIDs {
            if let earlier = oldIDs[id] { pair(earlier, place) }
        }
        matchChildren()

        // What is left may have gone to another group.
        pairEqual(Array(old.entries.indices), Array(new.entries.indices))
        matchChildren()
    }

    private mutating func pair(_ oldPlace: Int, _ newPlace: Int) {
        guard newPlaces[oldPlace] == nil, oldPlaces[newPlace] == nil else { return }
        newPlaces[oldPlace] = newPlace
        oldPlaces[newPlace] = oldPlace
        unopened.append((oldPlace, newPlace))
    }

    private mutating func matchChildren() {
        while let groups = unopened.popLast() {
            let olds = old.children[groups.old].filter { newPlaces[$0] == nil }
            let news = new.children[groups.new].filter { oldPlaces[$0] == nil }
            // Of several equal siblings, those before and after an edit keep their own partners.
            pairWhileEqual(zip(olds, news))
            pairWhileEqual(zip(olds.reversed(), news.reversed()))
            pairEqual(olds, news)
            pairAlike(olds.filter { newPlaces[$0] == nil }, news.filter { oldPlaces[$0] == nil })
        }
    }

    private mutating func pairWhileEqual(_ pairs: some Sequence<(Int, Int)>) {
        for (oldPlace, newPlace) in pairs {
            guard old.signatures[oldPlace] == new.signatures[newPlace] else { return }
            pair(oldPlace, newPlace)
        }
    }

    private mutating func pairEqual(_ olds: [Int], _ news: [Int]) {
        var waiting = Dictionary(grouping: olds.filter { newPlaces[$0] == nil }.reversed()) { old.signatures[$0] }
        for newPlace in news where oldPlaces[newPlace] == nil {
            if let oldPlace = waiting[new.signatures[newPlace]]?.popLast() { pair(oldPlace, newPlace) }
        }
    }

    /// The most alike come first. If as many are left as there were, each has taken the place of one.
    private mutating func pairAlike(_ olds: [Int], _ news: [Int]) {
        if olds.count * news.count <= Self.mostComparedPairs {
            for candidate in candidates(olds, news).sorted(by: { $0.likeness > $1.likeness }) {
                pair(candidate.old, candidate.new)
            }
        }
        guard olds.count == news.count else { return }
        for (oldPlace, newPlace) in zip(olds, news) where mayBeOne(oldPlace, newPlace) {
            pair(oldPlace, newPlace)
        }
    }

    private func candidates(_ olds: [Int], _ news: [Int]) -> [Candidate] {
        let newTraits = news.map(new.traits)
        var candidates: [Candidate] = []
        for oldPlace in olds {
            let traits = old.traits(of: oldPlace)
            for (newPlace, others) in zip(news, newTraits) where mayBeOne(oldPlace, newPlace) {
                let likeness = 2 * Double(traits.intersection(others).count) / Double(traits.count + others.count)
                guard likeness >= Self.leastLikeness else { continue }
                candidates.append((oldPlace, newPlace, likeness))
            }
        }
        return candidates
    }

    private func mayBeOne(_ oldPlace: Int, _ newPlace: Int) -> Bool {
        let before = old[oldPlace]
        let after = new[newPlace]
        return before.kind == after.kind && (before.id == nil || after.id == nil || before.id == after.id)
    }
}

extension ElementMatching {
    /// The new places of the elements that have gone to another group, or past their siblings. Those siblings that
    /// are still in order are the longest rising run of their old places, and have not moved.
    var reordered: Set<Int> {
        var moved: Set<Int> = []
        for (group, children) in new.children.enumerated() {
            let known = children.compactMap { place in oldPlaces[place].map { (old: $0, new: place) } }
            let stayed = known.filter { old[$0.old].parent == oldPlaces[group] }
            let inOrder = stayed.map(\.old).longestRisingRun
            moved.formUnion(known.filter { !inOrder.contains($0.old) }.map(\.new))
        }
        return moved
    }
}

extension [Int] {
    /// The members of a longest increasing subsequence, by patience sorting. The numbers are all different.
    fileprivate var longestRisingRun: Set<Int> {
        var pileTops: [Int] = []
        var predecessors: [Int: Int] = [:]
        for number in self {
            let pile = (pileTops.lastIndex { $0 < number } ?? -1) + 1
            if pile > 0 { predecessors[number] = pileTops[pile - 1] }
            if pile == pileTops.count { pileTops.append(number) } else { pileTops[pile] = number }
        }
        return pileTops.last.map { Set(sequence(first: $0) { predecessors[$0] }) } ?? []
    }
}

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
