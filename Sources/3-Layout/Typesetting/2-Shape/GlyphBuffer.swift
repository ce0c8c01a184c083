import CardPressGeometry

/// What shaping makes of some code units. All of it is in the text's logical order.
struct GlyphBuffer {
    let units: [UInt16]
    var runs: [ShapedRun] = []
    var clusters: [Cluster] = []
    var glyphs: [ShapedGlyph] = []
    /// By the index of their first part.
    var breakableLigatures: [Int: BreakableLigature] = [:]

    var advance: Double { clusters.reduce(0) { $0 + $1.advance } }

    /// The clusters to draw for a line. A ligature is joined if all its parts are on the line.
    func joinedClusters(in line: Range<Int>) -> [Cluster] {
        guard !breakableLigatures.isEmpty else { return Array(clusters[line]) }
        var joined: [Cluster] = []
        var index = line.lowerBound
        while index < line.upperBound {
            if let ligature = breakableLigatures[index], ligature.parts.upperBound <= line.upperBound {
                joined.append(ligature.whole)
                index = ligature.parts.upperBound
            } else {
                joined.append(clusters[index])
                index += 1
            }
        }
        return joined
    }
}

/// A ligature in which a line may break. It is shaped both whole and apart, since only breaking
/// tells which is needed.
struct BreakableLigature {
    let whole: Cluster
    /// Indices into the buffer's clusters.
    let parts: Range<Int>
}

/// A piece of text in one font, size, script and direction.
struct ShapedRun {
    let entry: FontEntry
    let font: Font
    /// Those of its passage. The first gives it its size and rise.
    let stretches: ClosedRange<Int>
    /// What the font lacks of the style that was asked for is imitated.
    let isEmboldened: Bool
    let isSlanted: Bool
    /// Set when the run is an inline picture, which is one cluster without glyphs.
    let picture: InlinePicture?
}

/// The smallest part that a line can be cut into. Its measures are in multiples of the text's size.
struct Cluster {
    /// Indices into its buffer, as are `glyphs` and `run`.
    var units: Range<Int>
    var glyphs: Range<Int>
    let run: Int
    /// With `spacing`.
    var advance: Double
    /// The letter spacing that follows it.
    let spacing: Double
    let scale: Double
    var level: BidiLevel
    /// The level of its paragraph.
    var baseLevel: BidiLevel
    let firstUnit: UInt16
    let mayBreakBefore: Bool
    /// Whether it belongs to a `LineEndMark` or to a list's marker, and so to a buffer of its own.
    var isMark = false

    var isLineFeed: Bool { firstUnit == .lineFeed }
    var isPicture: Bool { firstUnit == .objectReplacement }

    /// Whether it takes no room at the end of a line.
    var isSpace: Bool {
        firstUnit == .space || isLineFeed || firstUnit == .ideographicSpace || firstUnit == .zeroWidthSpace
    }

    /// Whether justifying widens it.
    var separatesWords: Bool { firstUnit == .space || firstUnit == .noBreakSpace }
}

/// The room that a picture takes in a line. Its measures are in ems, an em being the size of the text around it.
struct InlinePicture {
    /// Its width over its height.
    let aspect: Double
    let height: Double

    /// The gap on either side.
    private static let sideBearing = 0.05
    /// The ascent of a picture one em high. This centres it on the middle of a capital letter.
    private static let usualAscent = 0.85

    var advance: Double { aspect * height + 2 * Self.sideBearing }
    /// How far its top is above the baseline. Its centre is in the same place at any height.
    var ascent: Double { Self.usualAscent + (height - 1) / 2 }
    /// How far its bottom is below the baseline.
    var descent: Double { height - ascent }
    /// Whether its line must make room for it.
    var isTall: Bool { height > 1 }

    /// `origin` is on the baseline, where its advance starts.
    func frame(at origin: Point, em: Double) -> Rect {
        return Rect(
            corner: Point(origin.x + Self.sideBearing * em, origin.y - ascent * em),
            size: Point(aspect * height, height) * em)
    }
}
