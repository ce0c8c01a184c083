import CardPressSupport

/// Text that has been analysed and shaped, and can be measured in any number of boxes without being shaped again.
///
///     let shaped = try ShapedText(text, fonts: fonts, isSingleLine: false)  // analyse and shape
///     let fitted = try shaped.fit(in: box)                                  // break
///     let block = try shaped.place(fitted)                                  // align
///
/// Its measures are in multiples of the text's size, so that they hold at every size.
package struct ShapedText: Sendable {
    let text: StyledText
    let isSingleLine: Bool
    let buffer: GlyphBuffer
    let words: WordTable
    /// The text's own font, at the weight and on the axes that the text asks for.
    package let entry: FontEntry
    /// That font once loaded, which sets the height of a line and the place of its baseline.
    let lineFont: Font
    /// Whether any of it is set in another family than that font's.
    let hasOtherFamilies: Bool
    let hasTallPictures: Bool
    let marks: MarkShaper
    let lists: ShapedLists?
    /// Some of the characters that no font has.
    let missing: [String]
    /// Fonts that were passed over because they draw nothing for a character that they have.
    package let blankFonts: [FontEntry]

    /// A single line has spaces for its line ends, and never wraps.
    package init(_ text: StyledText, fonts: FontSet, isSingleLine: Bool) throws {
        var text = text
        if isSingleLine { text.joinLines() }
        self.text = text
        self.isSingleLine = isSingleLine

        let language =
            text.language.isEmpty ? StyledText.language(suggestedBy: text.units) ?? text.likelyLanguage : text.language
        var analysis = TextAnalysis(
            text.units, language: language, wraps: !isSingleLine, direction: text.direction, lists: text.listExtents,
            fields: text.fields)
        if !isSingleLine, let hyphenator = text.hyphenator {
            analysis.allowHyphens(before: hyphenator.breaks(in: text.units))
        }
        let chooser = FallbackChooser(fonts: fonts, language: language)
        var shaper = Shaper(text.units, of: text, analysis: analysis, chooser: chooser)
        for passage in text.passages {
            try shaper.shape(passage)
        }
        buffer = shaper.buffer
        missing = shaper.chooser.missing
        blankFonts = shaper.chooser.blankFonts
        entry = try Self.plainEntry(of: text, fonts: fonts)
        lineFont = try entry.font()
        hasOtherFamilies = buffer.runs.contains { [font = text.font] in $0.isOfOtherFamily(than: font) }
        hasTallPictures = buffer.runs.contains { $0.picture?.isTall == true }

        marks = MarkShaper(text: text, chooser: chooser)
        lists = try ShapedLists(text, analysis: analysis, shaper: marks)
        let hyphenWidths = try marks.hyphenWidths(in: buffer, before: analysis.hyphenPlaces)
        words = WordTable(buffer, hyphenWidths: hyphenWidths, lists: lists)
    }

    private static func plainEntry(of text: StyledText, fonts: FontSet) throws -> FontEntry {
        guard text.fontOptions.movesAxes else { return text.font }
        let resolver = FontResolver(fonts: fonts, options: text.fontOptions)
        let style = StyledText.Style(font: text.font)
        return try resolver.instance(of: resolver.relative(of: text.font, for: style), for: style).entry
    }
}

/// The font options that have no effect, because no font that the text names or uses has them.
extension ShapedText {
    /// The tags of the features that are turned on in vain.
    package var absentFeatures: [String] {
        let wanted = text.fontOptions.features.filter { $0.value > 0 }
        guard !wanted.isEmpty else { return [] }
        let present = Set(candidateFonts.flatMap(\.features))
        return wanted.filter { present.isDisjoint(with: $0.spellings) }.map(\.tag)
    }

    /// The axes that are given a value in vain.
    package var absentAxes: [String] {
        let wanted = text.fontOptions.variations
        guard !wanted.isEmpty else { return [] }
        let present = candidateFonts.flatMap(\.axes).map(\.tag)
        return wanted.filter { !present.contains(where: $0.isFor) }.map(\.axis)
    }

    /// The axes of the text's own font, each as in `wght (100 to 900)`.
    package var axisDescriptions: [String] {
        lineFont.axes.map { "\($0.tag.letters.printable) (\($0.minimum.short(3)) to \($0.maximum.short(3)))" }
    }

    /// A listed font counts even if this text has no need of it, since the next card's may.
    private var candidateFonts: [Font] {
        let listed = text.fontOptions.fallbacks.compactMap { try? $0.font() }
        var seen: Set<ObjectIdentifier> = []
        return ([lineFont] + listed + buffer.runs.map(\.font)).filter { seen.insert(ObjectIdentifier($0)).inserted }
    }
}
