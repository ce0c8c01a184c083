import CardPressModel
import CardPressSupport

/// Which element something came from: enough to name it in a message and point at its line.
package struct ElementSource: Sendable {
    package let kind: Element.Kind
    package let id: String?
    /// Its place in the card's file, such as `elements[2]`.
    package let label: String
    private let origin: Origin

    /// `index` is its place in its group or on the card, which labels an element that was made in code.
    package init(_ element: Element, index: Int, in group: ElementSource? = nil) {
        self.init(element, label: element.origin.label ?? (group.map { $0.label + "." } ?? "") + "elements[\(index)]")
    }

    package init(mask: Element, of owner: ElementSource) {
        self.init(mask, label: mask.origin.label ?? "\(owner.label).\(Key.mask.rawValue)")
    }

    private init(_ element: Element, label: String) {
        kind = element.kind ?? .group
        id = element.id
        self.label = label
        origin = element.origin
    }

    /// As in `text "cost"` or `image elements[2]`.
    package var title: String { "\(kind.rawValue) \(id?.quoted ?? label)" }

    /// Where its object starts. Nil if it was made in code.
    package var location: Diagnostic.Location? { origin.location(of: origin.node?.position) }

    /// A problem with the value of `key`, which by default is the element's text, image or shape.
    /// `owner` is the group or card that has the key, if the element inherits it.
    package func diagnostic(
        _ severity: Diagnostic.Severity,
        _ failure: Failure,
        key: Key? = nil,
        item: Int? = nil,
        of owner: Origin? = nil
    ) -> Diagnostic {
        var failure = failure
        // An image element's errors name its file, which says well enough which element it is.
        if kind != .image || severity != .error { failure.cause = "\(title): \(failure.cause)" }
        return (owner ?? origin).diagnostic(severity, failure, key: key ?? contentKey, item: item)
    }

    /// A warning of what the other elements do to this one. Any cell may be the cause, so it is put at the row.
    package func warning(ofSurroundings failure: Failure) -> Diagnostic {
        var failure = failure
        failure.cause = "\(title): \(failure.cause)"
        return origin.diagnostic(.warning, failure, at: origin.node?.position, provenance: .data)
    }

    /// The error of an image that the element shows and that cannot be decoded. `failure` names the image.
    package func diagnostic(ofDamagedImage failure: Failure) -> Diagnostic {
        origin.diagnostic(.error, failure, key: contentKey)
    }

    private var contentKey: Key {
        kind == .image && origin.format == .app ? .imageFilename : kind.key
    }
}
