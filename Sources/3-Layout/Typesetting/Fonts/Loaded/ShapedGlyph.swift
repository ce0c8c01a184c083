import CardPressGeometry

/// A glyph as shaping gives it. Its measures are in ems, y down.
struct ShapedGlyph {
    /// The glyph that every font has first, and shows for a character that it lacks.
    static let notDefined: UInt32 = 0

    let id: UInt32
    /// The index of the first code unit of its cluster.
    let cluster: Int
    /// The index of the first code unit that it shows itself, if shaping was asked to trace that, or else `cluster`.
    var source: Int
    let advance: Double
    let offset: Point
}

/// What shaping must be told besides the characters.
struct ShapingOptions {
    var script = Script.latin
    var isRightToLeft = false
    /// Empty when it is not known.
    var language = ""
    /// Ligatures that a script requires are formed either way.
    var usesLigatures = true
    /// They overrule `usesLigatures`.
    var features: [FontOptions.Feature] = []
    /// Whether to tell the glyphs of one cluster apart by their characters, which may take a second shaping.
    var tracesSources = false
}
