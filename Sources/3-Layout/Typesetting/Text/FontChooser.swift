import Support

/// Picks a font for each grapheme cluster, and notes those that no font has.
struct FontChooser {
    let fonts: FontSet
    let language: String
    private(set) var missing: [String] = []

    init(fonts: FontSet, language: String) {
        self.fonts = fonts
        self.language = language
    }

    /// The font for each stretch of `units`, given by its length in code units.
    mutating func choose(for units: ArraySlice<UInt16>, first: FontEntry, style: FontStyle) throws -> [(
        entry: FontEntry, count: Int
    )] {
        let font = try first.font()
        if units.allSatisfy({ $0 == 10 || ($0 < 127 && font.has(Unicode.Scalar(UInt8($0)))) }) {
            return [(first, units.count)]
        }
        var chosen: [(entry: FontEntry, count: Int)] = []
        for cluster in String(decoding: units, as: UTF16.self) {
            let entry = try choose(for: cluster, first: first, font: font, style: style, previous: chosen.last?.entry)
            if chosen.last?.entry !== entry { chosen.append((entry, 0)) }
            chosen[chosen.count - 1].count += cluster.utf16.count
        }
        return chosen
    }

    private mutating func choose(
        for cluster: Character, first: FontEntry, font: Font, style: FontStyle, previous: FontEntry?
    ) throws -> FontEntry {
        let scalars = cluster.unicodeScalars.filter { $0.value != 10 && !$0.properties.isDefaultIgnorableCodePoint }
        guard let base = scalars.first else { return previous ?? first }
        var need = FontSet.Need(
            scalars: Array(scalars), style: style, language: language, wantsColor: Self.isEmoji(cluster),
            isSerif: first.foldedFamily.contains("serif") && !first.foldedFamily.contains("sans"))
        let isInFirst =
            try scalars.allSatisfy(font.has) || (scalars.count > 1 && font.has(base) && font.composes(cluster))
        if need.wantsColor, !(isInFirst && font.hasColor), let emoji = fonts.fallback(for: need) { return emoji }
        // HarfBuzz makes the wider and narrower spaces from the plain one.
        if isInFirst || (base.properties.isWhitespace && base.value != 0x3000) { return first }
        // A script's own punctuation stays in the font of its letters.
        if base.properties.isAlphabetic == false, let previous, let known = try? previous.font(), !known.hasColor,
            scalars.allSatisfy(known.has)
        {
            return previous
        }
        need.wantsColor = false
        if let other = fonts.fallback(for: need) { return other }
        let lacking = scalars.filter { scalar in
            need.scalars = [scalar]
            return !font.has(scalar) && fonts.fallback(for: need) == nil
        }
        let shown = String(lacking.first ?? scalars.last ?? base)
        if missing.count < 8, !missing.contains(shown) { missing.append(shown) }
        need.scalars = [base]
        return font.has(base) ? first : fonts.fallback(for: need) ?? first
    }

    private static func isEmoji(_ cluster: Character) -> Bool {
        let scalars = cluster.unicodeScalars
        guard let base = scalars.first, base.properties.isEmoji, !scalars.contains("\u{FE0E}") else { return false }
        return scalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" || $0 == "\u{20E3}" }
    }
}
