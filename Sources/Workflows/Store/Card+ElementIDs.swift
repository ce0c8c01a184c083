import CardModel
import Support

/// A store knows the elements of a card's front by their ids.
extension Card {
    /// Ids that are made from the place are the same at each reading, until a save fixes them.
    mutating func giveElementsIDsByPlace() {
        var taken = Set(elements.compactMap(\.id))
        for index in elements.indices where elements[index].id == nil {
            let candidates = (index...).lazy.map { "element-\($0 + 1)" }
            elements[index].id = candidates.first { taken.insert($0).inserted }
        }
    }

    /// Gives a random id to each element that has none, and throws if two share one.
    mutating func giveElementsLastingIDs() throws {
        var taken: Set<String> = []
        for index in elements.indices {
            let id = elements[index].id ?? newIdentifier()
            guard taken.insert(id).inserted else {
                throw Failure("two elements have the id \(id.quoted)", hint: "change one of them")
            }
            elements[index].id = id
        }
    }

    func index(ofElement id: String) throws -> Int {
        guard let index = elements.firstIndex(where: { $0.id == id }) else {
            throw Failure("the card has no element \(id.quoted)", hint: id.suggestion(from: elements.compactMap(\.id)))
        }
        return index
    }
}
