import CardPressGeometry
import CardPressModel
import CardPressSupport
import CardPressTestSupport
import CardPressTypesetting
import Testing

/// The bundled fonts alone, which are the same on every machine.
let bundled = FontSet(user: [], usesSystem: false)

extension FontSet {
    func face(named name: String) -> FontEntry? {
        match(for: name)?.entry
    }
}

func face(_ name: String) throws -> FontEntry {
    try #require(bundled.face(named: name))
}

func sampleFonts(_ file: String) throws -> [FontEntry] {
    try UserFonts(at: samples + "/" + file, files: FileSource()).entries
}

/// In this font `A` and the space each advance one em, and a line is one em high with its baseline at 0.8.
func blockFont() throws -> FontEntry {
    try #require(sampleFonts("block.ttf").first)
}

/// Like the block font, with axes, features, digits and bullets. `Tests/Samples/README.md` has its measures.
func axesFont() throws -> FontEntry {
    try #require(UserFonts(at: samples + "/block-axes.ttf", files: FileSource()).principal)
}

/// One stretch in the font of that name, or else in the block font.
func styled(_ string: String, font name: String? = nil, _ edit: (inout StyledText.Style) -> Void = { _ in }) throws
    -> StyledText
{
    let font = try name.map(face) ?? blockFont()
    var text = StyledText(font: font)
    text.add(string, font: font, edit)
    return text
}

extension StyledText {
    mutating func add(_ string: String, font: FontEntry, _ edit: (inout Style) -> Void = { _ in }) {
        var style = Style(font: font)
        edit(&style)
        append(string, style: style)
    }

    func shaped(fonts: FontSet = bundled, isSingleLine: Bool = false) throws -> ShapedText {
        try ShapedText(self, fonts: fonts, isSingleLine: isSingleLine)
    }

    func fitted(in box: TextBox) throws -> FittedText {
        try shaped().fit(in: box)
    }

    func placed(in box: TextBox = .roomy, fonts: FontSet = bundled) throws -> TextBlock {
        try shaped(fonts: fonts).placed(in: box)
    }
}

extension ShapedText {
    func placed(in box: TextBox) throws -> TextBlock {
        try place(fit(in: box))
    }
}

extension TextBox {
    /// No test's text wraps in it.
    static let roomy = TextBox(width: 1000, height: 1000, fixedSize: 10)

    /// With a fixed size, text neither grows nor shrinks.
    init(width: Double, height: Double, fixedSize: Double? = nil, lineLimit: Int = .max) {
        self.init(size: Point(width, height))
        self.lineLimit = lineLimit
        guard let fixedSize else { return }
        fontSize = fixedSize
        minFontSize = fixedSize
    }

    func aligned(_ alignment: TextAlignment, _ verticalAlignment: VerticalAlignment = .center) -> TextBox {
        var box = self
        box.alignment = alignment
        box.verticalAlignment = verticalAlignment
        return box
    }
}

extension TextBlock.Item {
    var run: GlyphRun? {
        guard case .glyphs(let run) = kind else { return nil }
        return run
    }

    var rule: Rect? {
        guard case .rule(let rect) = kind else { return nil }
        return rect
    }

    var picture: Rect? {
        guard case .picture(let rect) = kind else { return nil }
        return rect
    }
}

extension TextBlock {
    var items: [Item] { lines.flatMap { $0 } }
    var runs: [GlyphRun] { items.compactMap(\.run) }
    var glyphs: [GlyphRun.Glyph] { runs.flatMap(\.glyphs) }
    var fontNames: [String] { fonts.map(\.names.postScript) }

    /// The text of each line's runs, from left to right.
    var lineTexts: [String] {
        lines.map { line in line.compactMap(\.run?.text).joined() }
    }

    /// Where each glyph starts across the box.
    var glyphOffsets: [Double] { glyphs.map(\.position.x.tidied) }

    /// The bounds of the first glyph's outline, in ems.
    func firstOutlineBounds() throws -> Rect {
        try #require(glyphs.first?.art.first?.outline).path.bounds
    }
}

extension GlyphArt {
    var outline: Outline? {
        guard case .outline(let outline, _) = self else { return nil }
        return outline
    }

    var isBitmap: Bool { outline == nil }
}

extension Double {
    /// Rounded to a thousandth, so that it can be compared with a number that was worked out on paper.
    var tidied: Double { (self * 1000).rounded() / 1000 }
}

extension Point {
    var tidied: Point { Point(x.tidied, y.tidied) }
}

extension Rect {
    var tidied: Rect { Rect(low: low.tidied, high: high.tidied) }
}
