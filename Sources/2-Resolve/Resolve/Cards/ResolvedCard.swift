import CardPressFormats
import CardPressModel
import CardPressSupport
import CardPressTextFormats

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

/// One side of a card as it has been read, with no includes, styles, repeats or placeholders left.
struct ReadSide: Sendable {
    /// It must not be drawn if there are errors.
    var card: Card?
    var diagnostics: [Diagnostic] = []
    var hidden: [HiddenElements] = []
    var includedPaths: [String] = []
    /// Whether its braces were placeholders.
    var isTemplate = false
    /// Of the JSON that the card was read from. It is worked out only if asked for.
    var digest: @Sendable () -> Digest = { .zero }

    static let unreadable = ReadSide()
}

extension ReadSide {
    /// `json` has nothing left to resolve.
    init(_ json: JSON, origin: Origin) {
        let read = CardReader.read(json, origin: origin)
        self.init(card: read.card, diagnostics: read.diagnostics, digest: { json.digest })
    }

    /// A card that is a value, and has nothing left to resolve.
    init(_ card: Card) {
        self.init(card: card, diagnostics: card.readingWarnings, digest: { card.json.digest })
    }

    /// Placeholders in a text that was read from a plain card's file suggest that its data was forgotten.
    var warningOfPlaceholders: Diagnostic? {
        guard !isTemplate else { return nil }
        let unfilled = card?.elements.flattened.first { element in
            guard case .text(let text) = element.content, text.text.hasPlaceholder else { return false }
            return element.origin.file != nil && element.origin.node?[.text]?.provenance == .file
        }
        let failure = Failure(
            .ignoredKey, "the card has no data, so {{…}} is drawn as written",
            hint: #"add "data" or use \#(OptionName.data)"#)
        return unfilled?.origin.diagnostic(.warning, failure, key: .text)
    }
}

extension Card {
    /// This card as the back of `front`. Its own keys win over those that it inherits, but it always takes the
    /// front's name and has no back.
    func inheriting(from front: Card) -> Card {
        var back = self
        back.name = front.name
        back.back = nil
        back.size = size ?? front.size
        back.dpi = dpi ?? front.dpi
        back.bleed = bleed ?? front.bleed
        back.language = language ?? front.language
        if frame == nil, framePath == nil {
            back.frame = front.frame
            back.framePath = front.framePath
            back.mirrorsFrame = true
        }

        // The front's paths start from its own folder.
        let frontFolder = folder == front.folder ? "." : FilePath.resolved(front.folder)
        back.fonts += front.fonts.map { FilePath.join(frontFolder, $0) }
        for (token, icon) in front.icons where icons[token] == nil {
            back.iconStyles[token] = front.iconStyles[token]
            switch icon {
            case .file(let path): back.icons[token] = .file(FilePath.join(frontFolder, path))
            case .bytes: back.icons[token] = icon
            }
        }
        return back
    }
}
