/// Picks a font for each grapheme cluster, and notes the characters that no font has.
struct FallbackChooser {
    /// Neighbouring code units that are to be shaped in one font.
    struct Choice {
        let entry: FontEntry
        var units: Range<Int>
    }

    /// The font that a stretch asks for, and what its fallbacks should look like.
    private struct Preference {
        let entry: FontEntry
        let font: Font
        /// The fonts that the text lists after it.
        let listed: [FontEntry]
        let style: FontStyle
        let isSerif: Bool
    }

    /// A warning that listed more characters would not be read.
    private static let missingLimit = 8

    let fonts: FontSet
    let language: String
    private(set) var missing: [String] = []
    /// Fonts that were passed over because they draw nothing for a character that they have.
    private(set) var blankFonts: [FontEntry] = []

    /// The choices cover `units` in order, and use the slice's own indices.
    mutating func choose(for units: ArraySlice<UInt16>, preferred: FontEntry, listed: [FontEntry], style: FontStyle)
        throws -> [Choice]
    {
        let font = try preferred.font()
        let isCoveredASCII = units.allSatisfy { unit in
            unit == .lineFeed || (unit < .delete && font.has(Unicode.Scalar(UInt8(unit))))
        }
        if isCoveredASCII { return [Choice(entry: preferred, units: units.indices)] }

        let preference = Preference(
            entry: preferred, font: font, listed: listed, style: style, isSerif: preferred.isSerif)
        var choices: [Choice] = []
        var start = units.startIndex
        for cluster in String(decoding: units, as: UTF16.self) {
            let end = start + cluster.utf16.count
            let entry = try choose(for: cluster, preference: preference, previous: choices.last?.entry)
            if let last = choices.last, last.entry === entry {
                choices[choices.count - 1].units = last.units.lowerBound..<end
            } else {
                choices.append(Choice(entry: entry, units: start..<end))
            }
            start = end
        }
        return choices
    }

    private mutating func choose(for cluster: Character, preference: Preference, previous: FontEntry?) throws
        -> FontEntry
    {
        let scalars = cluster.visibleScalars
        guard let base = scalars.first else { return previous ?? preference.entry }
        let font = preference.font
        let isCovered = try font.covers(cluster, scalars: scalars)
        if !isCovered, scalars.contains(where: font.lacksArt) { noteBlank(preference.entry) }

        let needsColorFont = cluster.isShownAsEmoji && !(isCovered && font.hasColor)
        if needsColorFont {
            let colorFonts = try preference.listed.filter { try $0.font().hasColor }
            if let listed = try first(of: colorFonts, covering: cluster, scalars: scalars) { return listed }
            if let emojiFont = fallback(for: scalars, preference: preference, wantsColor: true) { return emojiFont }
        }

        if isCovered { return preference.entry }
        if let listed = try first(of: preference.listed, covering: cluster, scalars: scalars) { return listed }

        // HarfBuzz makes the wider and narrower spaces from the plain one.
        let isPlainSpace = base.properties.isWhitespace && base.value != UInt16.ideographicSpace
        if isPlainSpace, font.showsSpaces { return preference.entry }

        // A script's own punctuation stays in the font of its letters.
        if !base.properties.isAlphabetic, let previous, let previousFont = try? previous.font() {
            if !previousFont.hasColor, previousFont.has(all: scalars) { return previous }
        }

        if let other = fallback(for: scalars, preference: preference) { return other }

        // No font has the whole cluster, so its base at least is shown.
        let lacking = scalars.first { !font.has($0) && fallback(for: [$0], preference: preference) == nil }
        noteMissing(lacking ?? scalars.last ?? base)
        if font.has(base) { return preference.entry }
        let listed = try preference.listed.first { try $0.font().has(base) }
        return listed ?? fallback(for: [base], preference: preference) ?? preference.entry
    }

    private mutating func first(of entries: [FontEntry], covering cluster: Character, scalars: [Unicode.Scalar]) throws
        -> FontEntry?
    {
        for entry in entries {
            let font = try entry.font()
            if try font.covers(cluster, scalars: scalars) { return entry }
            if scalars.contains(where: font.lacksArt) { noteBlank(entry) }
        }
        return nil
    }

    private mutating func fallback(for scalars: [Unicode.Scalar], preference: Preference, wantsColor: Bool = false)
        -> FontEntry?
    {
        let need = FontNeed(
            scalars: scalars,
            style: preference.style,
            language: language,
            wantsColor: wantsColor,
            isSerif: preference.isSerif)
        let found = fonts.fallback(for: need)
        if let blank = found.passedOver { noteBlank(blank) }
        return found.entry
    }

    private mutating func noteBlank(_ entry: FontEntry) {
        if !blankFonts.contains(where: { $0.path == entry.path }) { blankFonts.append(entry) }
    }

    private mutating func noteMissing(_ scalar: Unicode.Scalar) {
        let character = String(scalar)
        if missing.count < Self.missingLimit, !missing.contains(character) { missing.append(character) }
    }
}

extension Font {
    /// `scalars` are the cluster's visible ones.
    fileprivate func covers(_ cluster: Character, scalars: [Unicode.Scalar]) throws -> Bool {
        try has(all: scalars) || (scalars.count > 1 && has(scalars[0]) && composes(cluster))
    }
}

extension Character {
    private static var textPresentationSelector: Unicode.Scalar { "\u{FE0E}" }
    private static var emojiPresentationSelector: Unicode.Scalar { "\u{FE0F}" }
    private static var enclosingKeycap: Unicode.Scalar { "\u{20E3}" }

    /// The scalars that a font needs glyphs for.
    fileprivate var visibleScalars: [Unicode.Scalar] {
        unicodeScalars.filter { $0 != "\n" && !$0.properties.isDefaultIgnorableCodePoint }
    }

    /// Whether it is drawn as a colour picture and not as a letter (UTS #51, section 4).
    fileprivate var isShownAsEmoji: Bool {
        guard unicodeScalars.first?.properties.isEmoji == true else { return false }
        guard !unicodeScalars.contains(Self.textPresentationSelector) else { return false }
        return unicodeScalars.contains { scalar in
            scalar.properties.isEmojiPresentation || scalar == Self.emojiPresentationSelector
                || scalar == Self.enclosingKeycap
        }
    }
}
