/// Text shaped once, measured in multiples of its size. Fitting and wrapping work on these numbers alone.
struct ShapedText {
    /// A stretch in one font, style, script and direction.
    struct Run {
        let entry: FontEntry
        let font: Font
        let style: Int
        /// What the face lacks of the style that was asked for is imitated.
        let isEmboldened: Bool
        let isSlanted: Bool
    }

    /// The smallest part that a line can be cut into.
    struct Cluster {
        var glyphs: Range<Int>
        var run: Int
        /// With `spacing`.
        var advance: Double
        var spacing: Double
        var scale: Double
        var level: UInt8
        var baseLevel: UInt8
        /// Its first code unit.
        var unit: UInt16
        var mayBreakBefore: Bool

        var isSpace: Bool { unit == 32 || unit == 10 || unit == 0x3000 || unit == 0x200B }
    }

    let text: StyledText
    private(set) var runs: [Run] = []
    private(set) var glyphs: [Font.Glyph] = []
    private(set) var clusters: [Cluster] = []
    private var chooser: FontChooser

    /// An inline picture's height, in multiples of the size of the text around it.
    static let pictureHeight: Double = 1
    /// Scripts whose letters join, so that spacing them out would tear them apart.
    private static let joining: Set<UInt32> = [0x4172_6162, 0x5379_7263, 0x4465_7661, 0x4265_6E67, 0x4775_7275]

    var missing: [String] { chooser.missing }

    init(_ text: StyledText, fonts: FontSet, wraps: Bool) throws {
        self.text = text
        chooser = FontChooser(
            fonts: fonts, language: text.language.isEmpty ? Self.guessLanguage(text.units) : text.language)
        let analysis = TextAnalysis(text.units, language: text.language, wraps: wraps)
        var start = 0
        while start < text.units.count {
            let number = text.styleNumbers[start]
            let end = text.styleNumbers[start...].firstIndex { $0 != number } ?? text.units.count
            try add(text.units, range: start..<end, style: Int(number), analysis: analysis)
            start = end
        }
    }

    /// Shapes a mark such as an ellipsis, and returns its clusters without adding them to the text.
    mutating func shapeMark(_ mark: String, like model: Cluster) throws -> [Cluster] {
        let (units, count) = (Array(mark.utf16), clusters.count)
        try add(
            units, range: units.indices, style: runs[model.run].style,
            analysis: TextAnalysis(units, language: "", wraps: false))
        defer { clusters.removeSubrange(count...) }
        for index in count..<clusters.count {
            (clusters[index].level, clusters[index].baseLevel) = (model.baseLevel, model.baseLevel)
        }
        return Array(clusters[count...])
    }

    private mutating func add(_ units: [UInt16], range: Range<Int>, style number: Int, analysis: TextAnalysis) throws {
        let style = text.styles[number]
        let wanted = FontStyle(
            weight: style.isBold ? max(700, style.font.style.weight) : style.font.style.weight,
            isItalic: style.isItalic || style.font.style.isItalic)
        let first = chooser.fonts.relative(of: style.font, style: wanted)
        let isPicture = style.pictureAspect != nil && units[range.lowerBound] == 0xFFFC
        var start = range.lowerBound
        for (entry, count) in isPicture
            ? [(first, range.count)] : try chooser.choose(for: units[range], first: first, style: wanted)
        {
            let (font, end) = (try entry.font(), start + count)
            runs.append(
                Run(
                    entry: entry, font: font, style: number, isEmboldened: style.isBold && entry.style.weight < 600,
                    isSlanted: style.isItalic && !entry.style.isItalic && !font.hasColor))
            while start < end {
                let (level, script) = (analysis.levels[start], analysis.scripts[start])
                let stop =
                    (start + 1..<end).first {
                        units[start] == 10 || units[$0] == 10 || analysis.levels[$0] != level
                            || analysis.scripts[$0] != script
                    } ?? end
                let spacing =
                    text.letterSpacing == 0 || Self.joining.contains(script) ? 0 : text.letterSpacing * style.scale
                func addCluster(at unit: Int, advance: Double) {
                    let spacing =
                        spacing != 0 && Unicode.Scalar(units[unit])?.properties.isDefaultIgnorableCodePoint == true
                        ? 0 : spacing
                    clusters.append(
                        Cluster(
                            glyphs: glyphs.count..<glyphs.count, run: runs.count - 1, advance: advance + spacing,
                            spacing: spacing,
                            scale: style.scale, level: level, baseLevel: analysis.baseLevels[unit], unit: units[unit],
                            mayBreakBefore: analysis.mayBreakBefore[unit]))
                }
                if isPicture || units[start] == 10 {
                    addCluster(
                        at: start,
                        advance: isPicture ? ((style.pictureAspect ?? 1) * Self.pictureHeight + 0.1) * style.scale : 0)
                } else {
                    var last = -1
                    for glyph in try font.shape(
                        units, range: start..<stop, script: script, isRightToLeft: level & 1 == 1,
                        language: chooser.language, ligatures: spacing == 0)
                    {
                        if glyph.cluster != last { addCluster(at: glyph.cluster, advance: 0) }
                        last = glyph.cluster
                        glyphs.append(glyph)
                        clusters[clusters.count - 1].advance += glyph.advance * style.scale
                        clusters[clusters.count - 1].glyphs =
                            clusters[clusters.count - 1].glyphs.lowerBound..<glyphs.count
                    }
                }
                start = stop
            }
        }
    }

    /// Kana and Hangul settle which forms the ideographs beside them take.
    private static func guessLanguage(_ units: [UInt16]) -> String {
        if units.contains(where: { (0x3041...0x30FA).contains($0) }) { return "ja" }
        return units.contains { (0xAC00...0xD7A3).contains($0) } ? "ko" : ""
    }
}
