import CardPressSupport

/// The fonts of a `FontSet` that some text needs, for a library that sets the text itself, as librsvg does.
package struct FontSelection: Sendable {
    /// The font that serves some text, and how to ask its family for it.
    package struct Choice: Sendable {
        package let entry: FontEntry
        /// These are what was wanted if the font must be thickened, slanted or varied to give it.
        package let weight: Int
        package let isItalic: Bool
        /// In font sizes.
        package let ascent: Double
        package let descent: Double
        package let xHeight: Double
    }

    private static let emojiSelector: Unicode.Scalar = "\u{FE0F}"

    /// The first name of each list in which no name is known.
    package private(set) var unknownNames: [String] = []
    /// The standard font, and then those that have what the others lack.
    package private(set) var fallbacks: [FontEntry]
    /// Those that no font has.
    package private(set) var missing: [Unicode.Scalar] = []
    /// Those that a card's own text would show in colour.
    package private(set) var colored: [Unicode.Scalar] = []
    private var chosen: [FontEntry] = []
    private let fonts: FontSet

    package init(from fonts: FontSet) {
        self.fonts = fonts
        fallbacks = [fonts.standard]
    }

    /// Those that were chosen, and the fallbacks.
    package var used: [FontEntry] { chosen + fallbacks }

    /// All that are used, and the other weights and slants of the fallbacks' families, each once.
    package var withRelatives: [FontEntry] {
        let styles = FontStyle.namedWeights.flatMap { named in
            [false, true].map { FontStyle(weight: named.weight, isItalic: $0) }
        }
        let relatives = fallbacks.flatMap { entry in
            styles.map { fonts.relative(of: entry, style: $0, matching: .byNumber) }
        }
        var seen: Set<ObjectIdentifier> = []
        return (used + relatives).filter { seen.insert(ObjectIdentifier($0)).inserted }
    }

    /// The first of `families` that is known is used. With no `weight`, the name gives it.
    package mutating func choose(
        families: [String], weight: Int?, isItalic: Bool, for characters: Set<Unicode.Scalar>
    ) throws -> Choice {
        let known = families.lazy.compactMap(fonts.match).first?.entry
        if known == nil, !characters.isEmpty, let name = families.first, !unknownNames.contains(name) {
            unknownNames.append(name)
        }
        let named = known ?? families.lazy.compactMap(BundledFonts.substitute).first ?? fonts.standard
        let wanted = FontStyle(weight: weight ?? named.style.weight, isItalic: isItalic || named.style.isItalic)
        let entry = fonts.relative(of: named, style: wanted, matching: .byNumber)
        chosen.append(entry)

        let font = try entry.font()
        for character in characters.sorted() where !character.properties.isDefaultIgnorableCodePoint {
            note(character, in: font, mayBeEmoji: characters.contains(Self.emojiSelector))
        }

        let isThickened = wanted.weight >= FontStyle.semiBold && entry.style.weight < FontStyle.semiBold
        let letter = try font.shape(Array("x".utf16), range: 0..<1, options: ShapingOptions())
        let top = abs(font.inkExtent(of: letter, emboldened: false).top)
        return Choice(
            entry: entry,
            weight: isThickened || !font.axes.isEmpty ? wanted.weight : entry.style.weight,
            isItalic: wanted.isItalic || entry.style.isItalic,
            ascent: font.ascent,
            descent: font.descent,
            xHeight: top.isFinite ? top : font.ascent / 2)
    }

    private mutating func note(_ character: Unicode.Scalar, in font: Font, mayBeEmoji: Bool) {
        let properties = character.properties
        let isEmoji = properties.isEmojiPresentation || (mayBeEmoji && properties.isEmoji && !character.isASCII)
        let need = FontNeed(scalars: [character], style: FontStyle(), language: "", wantsColor: false, isSerif: false)
        if font.has(character) {
            if font.hasColor { colored.append(character) }
        } else if let entry = fallbacks.first(where: need.isMet) ?? fonts.fallback(for: need).entry {
            if isEmoji || (try? entry.font().hasColor) == true {
                colored.append(character)
            } else if !fallbacks.contains(where: { $0 === entry }) {
                fallbacks.append(entry)
            }
        } else {
            missing.append(character)
        }
    }
}

extension FontEntry {
    /// Nil unless it is bundled. Those have their style from their names, since Courier Prime's files misstate theirs.
    package var bundledStyle: (weight: Int, isItalic: Bool)? {
        source == .bundled ? (style.weight, style.isItalic) : nil
    }

    /// The whole font file that holds it, unpacked if it was a WOFF file.
    package func file() throws -> Blob {
        try font().unpackedFile
    }
}
