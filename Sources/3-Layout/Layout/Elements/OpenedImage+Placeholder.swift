import CardPressGeometry
import CardPressModel
import CardPressPixels
import CardPressScene
import CardPressSupport
import CardPressTypesetting

extension OpenedImage {
    /// In card units. It is what `auto` makes of a placeholder, whose real proportions nobody knows yet.
    private static let placeholderSize = Point(300, 300)
    private static let placeholderFontSize = 40.0
    private static let placeholderPaper = Pixel(red: 0xE0, green: 0xE0, blue: 0xE0, alpha: 0xFF)
    private static let placeholderInk = Color(hex: 0x444444)

    /// A grey box with a name in it, to stand for an image that is missing.
    package init(placeholderNamed name: String, fonts: FontSet) throws {
        let paper = Picture(digest: Digest("placeholder"), width: 1, height: 1, isOpaque: true, mostReduction: 1) { _ in
            let pixmap = try Pixmap(width: 1, height: 1)
            pixmap.pixels[0] = Self.placeholderPaper
            pixmap.isOpaque = true
            return (pixmap, Affine())
        }
        let size = Self.placeholderSize
        self.init(paper, size: size, orientation: Affine(scale: size, translation: -size / 2))
        placeholder = try Self.label(name, fonts: fonts)
    }

    private static func label(_ name: String, fonts: FontSet) throws -> PlaceholderLabel {
        var text = StyledText(font: fonts.standard)
        text.append(name, style: StyledText.Style(font: fonts.standard))
        let shaped = try ShapedText(text, fonts: fonts, isSingleLine: true)

        // The box holds any name that a file can have.
        var box = TextBox(size: Point(repeating: Double(Limit.canvasSide)))
        box.fontSize = placeholderFontSize
        let block = try shaped.place(shaped.fit(in: box))

        var line = SceneText.Line()
        for item in block.lines.joined() {
            if case .glyphs(let run) = item.kind { line.marks.append(SceneText.Mark(.glyphs(run), color: nil)) }
        }
        let paint = ScenePaint(.color(placeholderInk), over: block.bounds)
        return PlaceholderLabel(text: SceneText(lines: [line], paint: paint, stroke: nil), bounds: block.bounds)
    }
}
