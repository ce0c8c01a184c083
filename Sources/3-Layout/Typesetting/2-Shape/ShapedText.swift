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
    package let face: FontEntry
    /// That face, which sets the height of a line and the place of its baseline.
    let lineFont: Font
    /// Whether any of it is set in another family than that font's.
    let hasOtherFamilies: Bool
    let hasTallPictures: Bool
    let marks: MarkShaper
    let lists: ShapedLists?
    /// Some of the characters that no font has.
    let missing: [String]
    /// Faces that were passed over because they draw nothing for a character that they have.
    package let blankFonts: [FontEntry]

    /// A single line has spaces for its line ends, and never wraps.
    package init(_ text: StyledText, fonts: FontSet, isSingleLine: Bool) throws {
        var text = text
        if isSingleLine { text.joinLines() }
        self.text = text
        self.isSingleLine = isSingleLine

        let language =
            text.language.isEmpty ? StyledText.language(suggestedBy: text.units) ?? text.likelyLanguage : text.language
        let analysis = TextAnalysis(
            text.units, language: language, wraps: !isSingleLine, lists: text.listExtents, fields: text.fields)
        let chooser = FallbackChooser(fonts: fonts, language: language)
        var shaper = Shaper(text.units, of: text, analysis: analysis, chooser: chooser)
        for passage in text.passages {
            try shaper.shape(passage, style: text.stretches[passage.stretches.lowerBound].style)
        }
        buffer = shaper.buffer
        missing = shaper.chooser.missing
        blankFonts = shaper.chooser.blankFonts
        face = try Self.plainFace(of: text, fonts: fonts)
        lineFont = try face.font()
        hasOtherFamilies = buffer.runs.contains { [font = text.font] in $0.isOfOtherFamily(than: font) }
        hasTallPictures = buffer.runs.contains { $0.picture?.isTall == true }

        marks = MarkShaper(text: text, chooser: chooser)
        lists = try ShapedLists(text, analysis: analysis, shaper: marks)
        words = WordTable(buffer, hyphenWidths: try marks.hyphenWidths(in: buffer), lists: lists)
    }

    private static func plainFace(of text: StyledText, fonts: FontSet) throws -> FontEntry {
        guard text.fontOptions.movesAxes else { return text.font }
        let selector = FaceSelector(fonts: fonts, options: text.fontOptions)
        let style = StyledText.Style(font: text.font)
        return try selector.instance(of: selector.relative(of: text.font, for: style), for: style).entry
    }
}
