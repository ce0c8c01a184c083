import CardPressFormats
import CardPressSupport
import CardPressTextFormats

/// One way in which an element, or the card itself, differs from what a golden describes.
public struct ElementChange: Sendable, Equatable, CustomStringConvertible {
    /// What has changed. The raw values are those of `--json`.
    @nonexhaustive public enum Kind: String, Sendable {
        case text, moved, resized, fontSize, font, image, style, added, removed
    }

    /// As in `text "cost"`.
    public let element: String
    /// Such as `elements[2]`: in the golden for a removed element, and otherwise in the new picture.
    public let path: String
    /// What has changed.
    public let kind: Kind
    /// The key whose value differs, for a change of style.
    public internal(set) var key: String?
    /// The value in the golden. Nil if it had none.
    public internal(set) var from: String?
    /// The value now. Nil if there is none.
    public internal(set) var to: String?
    /// What follows the element's name, with the space or colon before it.
    var wording: String
    /// Whether somebody made it. Otherwise layout did, in answer to some other change.
    package var isCause: Bool = true
    /// Nil for an added element.
    package let oldBox: ElementBox?
    /// Nil for a removed one.
    package let newBox: ElementBox?

    /// As in `text "cost": "2" → "3"`. Cards share a change if this is the same.
    public var description: String { element + wording.printable }

    package var json: JSON {
        JSON(object: [
            "element": JSON(element),
            "path": JSON(path),
            "kind": JSON(kind.rawValue),
            "key": key.map(JSON.init),
            "from": from?.json ?? JSON(.null),
            "to": to?.json ?? JSON(.null),
        ])
    }
}

extension [ElementChange] {
    private static let mostTold = 4

    /// The first few, on one line.
    var summary: String {
        let told = prefix(Self.mostTold).map(\.description).joined(separator: "; ")
        return count > Self.mostTold ? "\(told); and \((count - Self.mostTold).grouped) more" : told
    }
}

/// The changes of elements that only one of two descriptions has.
extension ElementChange {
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
