import CardModel
import Support

extension CardStore {
    /// Adds an element at `index`, or else on top, and returns its id. An image in memory is copied into the folder.
    /// In a `.rwcard` file, on top for an image means under the texts.
    @discardableResult
    public func add(_ element: Element, toCard id: String, at index: Int? = nil) throws -> String {
        let elementID = element.id ?? newIdentifier()
        var added = element
        added.id = elementID

        try edit(id) { card in
            try card.insert(added, at: index ?? card.topIndex(for: added))
        }
        return elementID
    }

    /// Puts an element in the place of the one with its id: the way to move, turn or restyle it.
    public func update(_ element: Element, inCard id: String) throws {
        try edit(id) { card in
            let index = try card.index(ofElement: element.id ?? "")
            card.elements[index] = element
        }
    }

    /// Moves an element to another place in the drawing order, where 0 is the bottom.
    public func move(element: String, inCard id: String, to index: Int) throws {
        try edit(id) { card in
            let moved = card.elements.remove(at: try card.index(ofElement: element))
            try card.insert(moved, at: index)
        }
    }

    /// Removes an element, and its image if that was imported and no card shows it any more.
    public func remove(element: String, fromCard id: String) throws {
        try edit(id) { card in
            card.elements.remove(at: try card.index(ofElement: element))
        }
    }
}

extension Card {
    /// The highest place for a new element. The Cards app draws all images and then all texts.
    fileprivate func topIndex(for element: Element) -> Int {
        guard origin.format == .app, element.kind == .image else { return elements.count }
        return elements.firstIndex { $0.kind == .text } ?? elements.count
    }

    fileprivate mutating func insert(_ element: Element, at index: Int) throws {
        guard (0...elements.count).contains(index) else {
            throw Failure("there is no place \(index) among the elements", hint: "use 0 to \(elements.count)")
        }
        elements.insert(element, at: index)
    }
}
