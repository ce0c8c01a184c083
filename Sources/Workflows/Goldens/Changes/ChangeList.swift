import CardPressGeometry

/// The changes between two descriptions, with causes before what they pushed aside.
package struct ChangeList {
    /// More would help nobody, and the results of a whole deck are kept.
    private static let mostChanges = 100

    private let old: ElementTree
    private let new: ElementTree
    private let matching: ElementMatching
    /// Whether some pixel in an area differs.
    private let differs: (PixelRect) -> Bool

    package init(from old: FaceDescription, to new: FaceDescription, where differs: @escaping (PixelRect) -> Bool) {
        self.old = ElementTree(old)
        self.new = ElementTree(new)
        matching = ElementMatching(old: self.old, new: self.new)
        self.differs = differs
    }

    package var changes: [ElementChange] {
        let edited = editedElements
        var causes = removals + new.entries.indices.flatMap { edited[$0] }
        // On a picture of another size everything has moved, and that says nothing.
        var effects = old[0].box == new[0].box ? effects(besides: edited) : []

        // With no cause in sight, as after a library's upgrade, the effects are all that there is to tell.
        if causes.isEmpty { swap(&causes, &effects) }
        for index in effects.indices {
            effects[index].isCause = false
        }
        return Array((causes + effects).prefix(Self.mostChanges))
    }

    /// What lay inside a removed group is not told apart.
    private var removals: [ElementChange] {
        old.entries.indices.compactMap { place in
            guard matching.newPlaces[place] == nil, let parent = old[place].parent, matching.newPlaces[parent] != nil
            else { return nil }
            return ElementChange(removing: place, of: old)
        }
    }

    /// For each new place, what somebody has changed there.
    private var editedElements: [[ElementChange]] {
        let reordered = matching.reordered
        return new.entries.indices.map { place in
            guard let pair = pair(at: place) else {
                let isOutermost = new[place].parent.map { matching.oldPlaces[$0] != nil } ?? false
                return isOutermost ? [ElementChange(adding: place, of: new)] : []
            }
            var edits = pair.edits(inheriting: inheritedEdits(at: place))
            if reordered.contains(place) { edits.append(pair.reordering) }

            // A golden is not rewritten while it matches, so it may describe differences that never showed.
            return edits.isEmpty || pair.hasOtherBox || shows(pair) ? edits : []
        }
    }

    /// A group that holds an edit and follows it in size is left out, and so is an edited element's own box.
    /// What a text does with a key that it inherits goes without saying.
    private func effects(besides edited: [[ElementChange]]) -> [ElementChange] {
        let isHeir = new.entries.indices.map { place in
            pair(at: place)?.changedKeys.contains(where: inheritedEdits(at: place)) == true
        }
        var holdsEdit = zip(edited, isHeir).map { !$0.isEmpty || $1 }
        for place in new.entries.indices.reversed() where holdsEdit[place] {
            if let parent = new[place].parent { holdsEdit[parent] = true }
        }

        return new.entries.indices.flatMap { place -> [ElementChange] in
            guard !isHeir[place], let pair = pair(at: place) else { return [] }
            var effects = [pair.fontChange, pair.fittingChange]
            if !holdsEdit[place] {
                let group = new[place].parent.flatMap(self.pair)
                effects += [group?.carries(pair) == true ? nil : pair.move, pair.resizing]
            }
            let told = Set(edited[place].map(\.kind))
            let untold = effects.compactMap { $0 }.filter { !told.contains($0.kind) }
            return !untold.isEmpty && shows(pair) ? untold : []
        }
    }

    private func pair(at newPlace: Int) -> ElementPair? {
        matching.oldPlaces[newPlace].map { ElementPair(old: old[$0], new: new[newPlace]) }
    }

    private func shows(_ pair: ElementPair) -> Bool {
        differs(pair.old.painted) || differs(pair.new.painted)
    }

    /// Tells whether a key has changed alike on a group around the element, or on the card.
    private func inheritedEdits(at place: Int) -> (String) -> Bool {
        { key in
            sequence(first: place) { new[$0].parent }.dropFirst().contains { outer in
                guard let group = pair(at: outer), let own = pair(at: place) else { return false }
                return group.hasChanged(key) && group.handsDown(key, to: own)
            }
        }
    }
}
