import CardPressFormats
import CardPressModel
import CardPressSupport

extension CardStore {
    /// Adds an element at `index`, or else on top, and returns its id. An image in memory is copied into the folder.
    /// In a `.rwcard` file, on top for an image means under the texts.
    @discardableResult
    public func add(_ element: Element, toCard id: String, at index: Int? = nil) throws -> String {
        let elementID = element.id ?? newIdentifier()
        var added = element
        added.id = elementID

        try edit(id) { card in
            try card.elements.insertChecked(added, at: index ?? card.topIndex(for: added))
        }
        return elementID
    }

    /// Adds an element to the group with the id `group`, at `index` or else on top, and returns its id.
    @discardableResult
    public func add(_ element: Element, toGroup group: String, inCard id: String, at index: Int? = nil) throws -> String
    {
        let elementID = element.id ?? newIdentifier()
        var added = element
        added.id = elementID

        try edit(id) { card in
            try card.editList(holding: group) { list, place in
                guard list[place].kind == .group else {
                    throw Failure(
                        .invalidValue, "the element \(group.quoted) is not a group", hint: "name one that has elements")
                }
                let top = list[place].children.count
                try list[place].children.insertChecked(added, at: index ?? top)
            }
        }
        return elementID
    }

    /// Puts an element in the place of the one with its id: the way to move, turn or restyle it.
    public func update(_ element: Element, inCard id: String) throws {
        try edit(id) { card in
            try card.editList(holding: element.id ?? "") { list, index in list[index] = element }
        }
    }

    /// Moves an element to another place in the drawing order of its card or group, where 0 is the bottom.
    public func move(element: String, inCard id: String, to index: Int) throws {
        try edit(id) { card in
            try card.editList(holding: element) { list, old in try list.insertChecked(list.remove(at: old), at: index) }
        }
    }

    /// Removes an element, and its image if that was imported and no card shows it any more.
    public func remove(element: String, fromCard id: String) throws {
        try edit(id) { card in
            try card.editList(holding: element) { list, index in list.remove(at: index) }
        }
    }
}

extension Card {
    /// The highest place for a new element. The Cards app draws all images and then all texts.
    fileprivate func topIndex(for element: Element) -> Int {
        guard origin.format == .app, element.kind == .image else { return elements.count }
        return elements.firstIndex { $0.kind == .text } ?? elements.count
    }
}

extension [Element] {
    fileprivate mutating func insertChecked(_ element: Element, at index: Int) throws {
        guard (0...count).contains(index) else {
            throw Failure(.invalidValue, "there is no place \(index) among the elements", hint: "use 0 to \(count)")
        }
        insert(element, at: index)
    }
}
