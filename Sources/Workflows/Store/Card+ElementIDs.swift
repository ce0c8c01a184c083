import CardPressFormats
import CardPressSupport

/// A store knows the elements of a card's front by their ids, at any depth.
extension Card {
    private static let placeIDPrefix = "element-"

    /// Ids that are made from the place are the same at each reading, as long as no element moves.
    mutating func giveElementsIDsByPlace() {
        var taken = Set(self.elements.flattened.compactMap(\.id))
        var count = 0
        updateAllElements { element in
            count += 1
            guard element.id == nil, element.canHoldID else { return }
            element.id = (count...).lazy.map { Self.placeIDPrefix + String($0) }.first { taken.insert($0).inserted }
        }
    }

    /// Takes those ids out again, if all would come back the same. Those that `written` has stay.
    mutating func dropIDsByPlace(besides written: Card) {
        let kept = Set(written.elements.flattened.compactMap(\.id))
        var bare = self
        bare.updateAllElements { element in
            if let id = element.id, id.hasPrefix(Self.placeIDPrefix), !kept.contains(id) {
                element.unset(Element.keys.id)
            }
        }
        var reread = bare
        reread.giveElementsIDsByPlace()
        if reread == self { self = bare }
    }

    /// Gives a random id to each element that has none, and throws if two share one.
    mutating func giveElementsLastingIDs() throws {
        var taken: Set<String> = []
        try updateAllElements { element in
            guard element.canHoldID else { return }
            let id = element.id ?? newIdentifier()
            guard taken.insert(id).inserted else {
                throw Failure(.nameConflict, "two elements have the id \(id.quoted)", hint: "change one of them")
            }
            element.id = id
        }
    }

    /// Hands `change` the list that holds the element, which is the card's or a group's, and its place there.
    mutating func editList(holding id: String, _ change: (inout [Element], _ index: Int) throws -> Void) throws {
        guard try !editedList(holding: id, change) else { return }
        let ids = self.elements.flattened.compactMap(\.id)
        throw Failure(.unknownID, "the card has no element \(id.quoted)", hint: id.suggestion(from: ids))
    }
}

extension HasArrangement {
    /// Those directly inside it. A placeholder that stands for all of them is left as it is.
    mutating func updateElements(_ change: (inout Element) throws -> Void) rethrows {
        var list = self.elements
        for index in list.indices {
            try change(&list[index])
        }
        if !list.isEmpty { self.elements = list }
    }

    /// At any depth, each group before its children.
    fileprivate mutating func updateAllElements(_ change: (inout Element) throws -> Void) rethrows {
        try updateElements { element in
            try change(&element)
            try element.updateAllElements(change)
        }
    }

    /// False if there is no such element.
    fileprivate mutating func editedList(holding id: String, _ change: (inout [Element], Int) throws -> Void) throws
        -> Bool
    {
        if let index = self.elements.firstIndex(where: { $0.id == id }) {
            try change(&self.elements, index)
            return true
        }
        var isFound = false
        try updateElements { if !isFound { isFound = try $0.editedList(holding: id, change) } }
        return isFound
    }
}

extension Element {
    /// A placeholder that stands for a whole element has no keys.
    fileprivate var canHoldID: Bool { values.json.members != nil }
}
