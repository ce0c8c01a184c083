import CardModel
import Support

/// A finished card: its placeholders are filled in, its back is found, and its markup is parsed.
package struct ResolvedCard: Sendable {
    /// Nil for a record that is skipped or unreadable.
    package let front: ResolvedFace?
    /// With all that it inherits.
    package let back: ResolvedFace?
    package let diagnostics: [Diagnostic]
    let hiddenElements: [HiddenElements]
    /// Of the JSON and the record that both sides were made from. It is worked out only if asked for.
    package let sourceDigest: @Sendable () -> Digest

    package subscript(side: Side) -> ResolvedFace? {
        switch side {
        case .front: front
        case .back: back
        }
    }

    package var faces: [ResolvedFace] { [front, back].compactMap { $0 } }

    /// Every file that the card names. Drawing it opens those that are needed, and no other.
    package var files: [FileReference] { faces.flatMap(\.files) + hiddenElements.flatMap(\.files) }
}

extension ResolvedCard {
    /// Stands for a card that cannot be read, or is skipped.
    init(problems: [Diagnostic]) {
        self.init(front: nil, back: nil, diagnostics: problems, hiddenElements: [], sourceDigest: { .zero })
    }
}
