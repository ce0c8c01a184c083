internal import CardPressCFonts
import CardPressSupport

/// The fonts that are compiled in, and the names they stand in for.
package enum BundledFonts {
    static let all: [FontEntry] = (0..<cp_font_count()).map { index in
        let font = cp_font_at(index)
        return entry(symbol: String(cString: font.name), data: Blob(constant: font.bytes, count: font.count))
    }

    /// The bundled font or family that serves each of the Cards app's fonts and each generic family. The first that a
    /// name starts with is tried first.
    package static let standIns: [(name: String, standIn: String)] = [
        ("GillSans-UltraBold", "Cabin Bold"),
        ("Verdana-Bold", "Inter Bold"),
        ("Avenir-Book", "Inter"),
        ("Avenir-Heavy", "Inter Bold"),
        ("Baskerville-Italic", "Noto Serif Italic"),
        ("Cochin-BoldItalic", "Noto Serif Bold Italic"),
        ("ChalkboardSE-Regular", "Comic Neue"),
        ("Chalkduster", "Comic Neue Bold"),
        ("MarkerFelt-Wide", "Comic Neue Bold"),
        ("Noteworthy-Bold", "Comic Neue Bold"),
        ("SnellRoundhand-Black", "Dancing Script Bold"),
        ("PartyLetPlain", "Dancing Script"),
        ("SavoyeLetPlain", "Dancing Script"),
        ("Copperplate", "Noto Serif"),
        ("Papyrus", "Noto Serif"),
        ("AmericanTypewriter", "Courier Prime"),
        ("San Fransisco", "Inter"),
        ("San Francisco", "Inter"),
        ("Gill Sans", "Cabin"),
        ("sans-serif", "Cabin"),
        ("serif", "Noto Serif"),
        ("monospace", "Courier Prime"),
    ]

    /// The fonts that most computers have, by their folded names, each with the generic family that it belongs to.
    private static let commonFamilies: [String: String] = [
        "arial": "sansserif", "helvetica": "sansserif", "verdana": "sansserif",
        "timesnewroman": "serif", "georgia": "serif",
        "couriernew": "monospace",
    ]

    private static let sansFamily = "inter"
    private static let serifFamily = "notoserif"
    /// The families that are tried after those two, in order, for a character that the chosen font lacks.
    private static let specialFamilies: [String] = [
        "notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai",
        "notosanssymbols2", "notosanssymbols", "notosansmath", "notocoloremoji",
    ]

    /// `name` is folded. A stand-in's name may be followed by a style, as in `gillsansbold`.
    static func match(for name: String) -> FontMatch? {
        if let own = all.match(for: name) { return own }

        for known in standIns {
            let prefix = known.name.folded
            guard name.hasPrefix(prefix) else { continue }
            if let match = all.match(for: known.standIn.folded + name.dropFirst(prefix.count)) { return match }
        }
        return nil
    }

    /// The font of the same class and style as a common font, such as `Georgia Bold` or `TimesNewRomanPS-BoldMT`.
    package static func substitute(for name: String) -> FontEntry? {
        let folded = name.folded
        guard let (family, generic) = commonFamilies.first(where: { folded.hasPrefix($0.key) }) else { return nil }

        // Monotype's PostScript names have these marks around the style.
        var style = folded.dropFirst(family.count)
        if style.hasPrefix("ps") { style.removeFirst(2) }
        if style.hasSuffix("mt") { style.removeLast(2) }
        return match(for: generic + style)?.entry
    }

    static func fallback(for need: FontNeed) -> FontEntry? {
        fallbackFamilies(for: need).lazy
            .compactMap { all.members(ofFamily: $0).closest(to: need.style) }
            .first(where: need.isMet)
    }

    private static func fallbackFamilies(for need: FontNeed) -> [String] {
        // The emoji font is the last, and trying it first spares opening the others.
        if need.wantsColor { return specialFamilies.reversed() + [serifFamily, sansFamily] }
        if need.isSerif { return [serifFamily, sansFamily] + specialFamilies }
        return [sansFamily, serifFamily] + specialFamilies
    }

    /// The names come from a symbol such as `NotoSerif_BoldItalic`, so that listing the fonts opens none.
    private static func entry(symbol: String, data: Blob) -> FontEntry {
        let parts = symbol.split(separator: "_")
        let names = FontEntry.Names(
            postScript: parts.joined(separator: "-"), family: spacingWords(in: parts[0]),
            style: spacingWords(in: parts[1]))
        let style = FontStyle(name: names.style.folded) ?? FontStyle()
        return FontEntry(names, style: style, source: .bundled, path: nil) {
            try Font(data, name: names.postScript)
        }
    }

    /// Makes `Noto Serif` of `NotoSerif`.
    private static func spacingWords(in name: Substring) -> String {
        var spaced = ""
        for character in name {
            if character.isUppercase, !spaced.isEmpty { spaced.append(" ") }
            spaced.append(character)
        }
        return spaced
    }
}
