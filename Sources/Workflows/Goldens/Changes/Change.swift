import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

/// One way in which an element, or the card itself, differs from what a golden describes.
package struct Change: Sendable, Equatable {
    package typealias Kind = ElementChange.Kind

    /// As in `text "cost"`.
    package let element: String
    /// Such as `elements[2]`: in the golden for a removed element, and otherwise in the new picture.
    package let path: String
    package let kind: Kind
    /// The key whose value differs, for a change of style.
    package var key: String?
    package var from: String?
    package var to: String?
    /// What follows the element's name, with the space or colon before it.
    var wording: String
    /// Whether somebody made it. Otherwise layout did, in answer to some other change.
    package var isCause: Bool = true
    /// Nil for an added element.
    package let oldBox: ElementBox?
    /// Nil for a removed one.
    package let newBox: ElementBox?

    /// As in `text "cost": "2" → "3"`. Cards share a change if this is the same.
    package var summary: String { element + wording.printable }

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

extension [Change] {
    private static let mostTold = 4

    /// The first few, on one line.
    var summary: String {
        let told = prefix(Self.mostTold).map(\.summary).joined(separator: "; ")
        return count > Self.mostTold ? "\(told); and \((count - Self.mostTold).grouped) more" : told
    }
}
