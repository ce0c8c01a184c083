import CardPressModel
import CardPressSupport

/// A finished card: its placeholders are filled in, its back is found, and its markup is parsed.
package struct ResolvedCard: Sendable {
    /// Nil for a record that is skipped or unreadable.
    package private(set) var front: ResolvedFace?
    /// With all that it inherits.
    package private(set) var back: ResolvedFace?
    package let diagnostics: [Diagnostic]
    let hiddenElements: [HiddenElements]
    let includedPaths: [String]
    /// Of the JSON that both sides were read from, with all filled in. It is worked out only if asked for.
    package let sourceDigest: @Sendable () -> Digest

    package subscript(side: Side) -> ResolvedFace? {
        switch side {
        case .front: front
        case .back: back
        }
    }

    package var faces: [ResolvedFace] { [front, back].compactMap { $0 } }

    /// Every file that the card names. Drawing it opens those that are needed, and no other.
    package var files: [FileReference] {
        let included = includedPaths.map { FileReference($0, kind: .include) }
        return included + faces.flatMap(\.files) + hiddenElements.flatMap(\.files)
    }
}

extension ResolvedCard {
    /// A back counts only if the front could be read.
    init(front: ReadSide, back: ReadSide?) {
        let back = front.card == nil ? nil : back
        let frontDigest = front.digest
        let backDigest = back?.digest

        self.init(
            front: front.card.map(ResolvedFace.init),
            back: front.card.flatMap { back?.card?.inheriting(from: $0) }.map(ResolvedFace.init),
            diagnostics: front.diagnostics + (back?.diagnostics ?? []),
            hiddenElements: front.hidden + (back?.hidden ?? []),
            includedPaths: front.includedPaths + (back?.includedPaths ?? []),
            sourceDigest: {
                Digest { digest in
                    digest.add(frontDigest())
                    digest.add(backDigest?() ?? .zero)
                }
            })
        if let words = self.back?.wordsOfCard { shareWords(ofBack: words) }
    }

    /// Gives each side the words of both. The back itself need not be here.
    mutating func shareWords(ofBack words: [String]) {
        let all = (front?.wordsOfCard ?? []) + words
        front?.wordsOfCard = all
        back?.wordsOfCard = all
    }

    /// Stands for a card that cannot be read, or is skipped.
    init(problems: [Diagnostic]) {
        self.init(front: ReadSide(diagnostics: problems), back: nil)
    }
}
