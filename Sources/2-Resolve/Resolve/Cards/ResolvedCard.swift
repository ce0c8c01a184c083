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
    package var diagnostics: [Diagnostic]
    let hiddenElements: [HiddenElements]
    /// The files that it includes or looks things up in.
    let parts: [FileReference]

    package subscript(side: Side) -> ResolvedFace? {
        switch side {
        case .front: front
        case .back: back
        }
    }

    package var faces: [ResolvedFace] { [front, back].compactMap { $0 } }

    /// Of the JSON that both sides were read from, with all filled in.
    package func sourceDigest() -> Digest { JSON(faces.map(\.card.values.json)).digest }

    /// Every file that the card names. Drawing it opens those that are needed, and no other.
    package var files: [FileReference] {
        parts + faces.flatMap(\.files) + hiddenElements.flatMap(\.files)
    }
}

extension ResolvedCard {
    /// A back counts only if the front could be read.
    init(front: ReadFace, back: ReadFace?) {
        let back = front.card == nil ? nil : back
        self.init(
            front: front.card.map { ResolvedFace($0) },
            back: front.card.flatMap { front in back?.card.map { ResolvedFace($0, behind: front) } },
            diagnostics: front.diagnostics + (back?.diagnostics ?? []),
            hiddenElements: front.hidden + (back?.hidden ?? []),
            parts: front.parts + (back?.parts ?? []))
        if let words = self.back?.wordsOfCard { shareWords(ofBack: words) }
        diagnostics += self.front?.problemsOfTexts(writtenIDs: front.writtenIDs) ?? []
        diagnostics += self.back?.problemsOfTexts(writtenIDs: front.writtenIDs.union(back?.writtenIDs ?? [])) ?? []
    }

    /// In the place of its own back.
    package mutating func takeAsBack(frontOf other: ResolvedCard) {
        back = other.front
        back?.mirrorsFrame = true
        diagnostics += other.diagnostics.filter { !diagnostics.contains($0) }
    }

    /// Gives each side the words of both. The back itself need not be here.
    mutating func shareWords(ofBack words: [String]) {
        let all = (front?.wordsOfCard ?? []) + words
        front?.wordsOfCard = all
        back?.wordsOfCard = all
    }

    /// Stands for a card that cannot be read, or is skipped.
    init(problems: [Diagnostic]) {
        self.init(front: ReadFace(diagnostics: problems), back: nil)
    }
}

/// One side of a card as it has been read, with no includes, styles, repeats or placeholders left.
struct ReadFace: Sendable {
    /// It must not be drawn if there are errors.
    var card: Card?
    var diagnostics: [Diagnostic] = []
    var hidden: [HiddenElements] = []
    var parts: [FileReference] = []
    /// Those in its template, also of the elements that this card leaves out.
    var writtenIDs: Set<String> = []
    /// Whether its braces were placeholders.
    var isTemplate = false

    static let unreadable = ReadFace()
}

extension ReadFace {
    /// `json` has nothing left to resolve.
    init(_ json: JSON, origin: Origin) {
        (card, diagnostics) = CardReader.read(json, origin: origin)
    }

    /// Placeholders in a text that was read from a plain card's file suggest that its data was forgotten.
    var warningOfPlaceholders: Diagnostic? {
        guard !isTemplate, let card, card.origin.file != nil else { return nil }
        let texts = card.elements.flattened.lazy.filter { $0.kind == .text }.compactMap {
            $0.values.json[TextElement.keys.text]
        }
        let unfilled = texts.first { $0.provenance == .file && $0.position.line > 0 && $0.hasPlaceholder }
        let failure = Failure(
            .ignoredKey, "the card has no data, so {{…}} is drawn as written",
            hint: #"add "data" or use \#(OptionName.data)"#)
        return unfilled.map { card.origin.diagnostic(.warning, failure, at: $0.position) }
    }
}

extension ResolvedCard {
    /// As a value with nothing left to resolve, which keeps the warnings from resolving it. Nil if it has errors.
    package var plainCard: Card? {
        guard var card = front?.card.plain, !diagnostics.hasErrors else { return nil }
        card.back = back?.card.plain.map(Card.Back.card)
        // Unknown keys stay, and are told of again.
        card.warnings = diagnostics.filter { $0.code != .unknownKey }
        return card
    }
}

extension Card {
    /// Written again from what was read, so that all paths start from its own folder. An empty cell becomes null, since
    /// the mere presence of its key may tell what an object is.
    fileprivate var plain: Card? {
        func isShown(id: String) -> Bool {
            self.elements.flattened.contains { $0.id == id && !$0.values.json.isHiddenElement }
                || backInPlace?.elements.flattened.contains { $0.id == id } == true
        }

        func plain(_ values: KeyValues) -> JSON {
            guard !values.json.isNull, !values.json.isHiddenElement else { return JSON(.null) }
            let members = values.readMembers.compactMap { member, readKey -> JSON.Member? in
                guard let key = values.keys.key(spelled: member.key) else { return member }
                guard !key.isDirective, readKey != nil || !values.has(key) else { return nil }

                var value = readKey?.json(in: values, nested: plain) ?? JSON(.null)
                if readKey == TextElement.keys.text { value.value = FilledText(of: values, origin: origin).value }
                if readKey == TextElement.keys.avoid {
                    value = JSON(values[TextElement.keys.avoid].filter(isShown).map { JSON($0) })
                }
                value.provenance = member.value.provenance
                if member.value.position.source == 0 { value.position = member.value.position }
                return JSON.Member(key.name, value)
            }
            return JSON(.object(members), at: values.json.position)
        }
        return CardReader.read(plain(values), origin: origin).card
    }
}
