import CardPressFormats
import CardPressModel
import CardPressSupport

/// A store knows the elements of a card's front by their ids, at any depth.
extension Card {
    /// Ids that are made from the place are the same at each reading, until a save fixes them.
    mutating func giveElementsIDsByPlace() {
        var taken = Set(elements.flattened.compactMap(\.id))
        var count = 0
        elements.updateAll { element in
            count += 1
            guard element.id == nil, element.canHoldID else { return }
            element.id = (count...).lazy.map { "element-\($0)" }.first { taken.insert($0).inserted }
        }
    }

    /// Gives a random id to each element that has none, and throws if two share one.
    mutating func giveElementsLastingIDs() throws {
        var taken: Set<String> = []
        try elements.updateAll { element in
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
        guard try !elements.editList(holding: id, change) else { return }
        let ids = elements.flattened.compactMap(\.id)
        throw Failure(.unknownID, "the card has no element \(id.quoted)", hint: id.suggestion(from: ids))
    }
}

extension [Element] {
    /// At any depth, each group before its children.
    mutating func updateAll(_ change: (inout Element) throws -> Void) rethrows {
        for index in indices {
            try change(&self[index])
            try self[index].children.updateAll(change)
        }
    }

    /// False if there is no such element.
    fileprivate mutating func editList(holding id: String, _ change: (inout [Element], Int) throws -> Void) throws
        -> Bool
    {
        if let index = firstIndex(where: { $0.id == id }) {
            try change(&self, index)
            return true
        }
        return try indices.contains { try self[$0].children.editList(holding: id, change) }
    }
}

extension Element {
    /// A placeholder that stands for a whole element has no keys.
    fileprivate var canHoldID: Bool { origin.node?.string == nil }
}
