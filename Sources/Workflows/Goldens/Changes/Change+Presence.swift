import CardPressSupport

/// The changes of elements that only one of two descriptions has.
extension Change {
    init(adding place: Int, of tree: ElementTree) {
        let entry = tree[place]
        self.init(
            element: entry.title, path: entry.path, kind: .added, to: entry.content,
            wording: " added" + tree.aside(for: place, preposition: "to"), oldBox: nil, newBox: entry.box)
    }

    init(removing place: Int, of tree: ElementTree) {
        let entry = tree[place]
        self.init(
            element: entry.title, path: entry.path, kind: .removed, from: entry.content,
            wording: " removed" + tree.aside(for: place, preposition: "from"), oldBox: entry.box, newBox: nil)
    }
}

extension FaceDescription.Entry {
    fileprivate var content: String? { text ?? images.first?.name }
}

extension ElementTree {
    /// Helps to know an element that has no id, by the nearest group that has one and by the first thing that it shows.
    fileprivate func aside(for place: Int, preposition: String) -> String {
        guard self[place].id == nil else { return "" }
        let outerID = sequence(first: place) { self[$0].parent }.lazy.compactMap { self[$0].id }.first
        let home = outerID.map { " \(preposition) \($0.quoted)" } ?? ""
        let content = firstContent(in: place).map { ": " + $0.quoted } ?? ""
        return home + content
    }

    private func firstContent(in place: Int) -> String? {
        if let own = self[place].content { return own }
        for child in children[place] {
            if let content = firstContent(in: child) { return content }
        }
        return nil
    }
}
