/// One way in which an element, or the card itself, differs from what a golden describes.
public struct ElementChange: Sendable, Equatable, CustomStringConvertible {
    /// What has changed. The raw values are those of `--json`.
    @nonexhaustive public enum Kind: String, Sendable {
        case text, moved, resized, fontSize, font, image, style, added, removed
    }

    /// As in `text "cost"`.
    public let element: String
    /// What has changed.
    public let kind: Kind
    /// The value in the golden. Nil if it had none.
    public let from: String?
    /// The value now. Nil if there is none.
    public let to: String?
    /// As in `text "cost": "2" → "3"`.
    public let description: String

    init(_ change: Change) {
        element = change.element
        kind = change.kind
        from = change.from
        to = change.to
        description = change.summary
    }
}
