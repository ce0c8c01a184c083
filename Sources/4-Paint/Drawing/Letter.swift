import CardPressGeometry
import CardPressTypesetting

/// A glyph on the canvas with the text that it shows, for a document in which text stays text.
package struct Letter: Sendable {
    /// What the letters of a glyph run have in common. It is an object so that a letter is quick to copy.
    package final class Run: Sendable {
        package let font: EmbeddedFont
        /// False if the font's licence forbids it.
        package let isEmbedded: Bool
        package let isRightToLeft: Bool
        fileprivate let glyphs: GlyphRun
        fileprivate let transform: Affine

        init(_ glyphs: GlyphRun, transform: Affine) {
            font = glyphs.embeddedFont
            isEmbedded = font.isAllowed
            isRightToLeft = glyphs.isRightToLeft
            self.glyphs = glyphs
            self.transform = transform
        }
    }

    package let run: Run
    package let glyph: UInt32
    /// From the glyph's ems, y down, to the canvas.
    package let map: Affine
    /// Whether the font's glyph is all that shows of it. A colour glyph has layers or a picture.
    package let isPlain: Bool
    /// Of a ligature that is divided, in ems to the right of its origin.
    package let shownPart: ClosedRange<Double>?
    /// Its first piece in the figure that holds it. A space has none, and nor has a glyph that is a picture.
    package var piece: Int?
    /// The one code unit of its cluster, as most have. Nil if there are more, or none.
    package let unit: UInt16?
    private let cluster: Range<Int>

    init(_ glyph: GlyphRun.Glyph, of run: Run) {
        self.run = run
        self.glyph = glyph.id
        map = run.transform * run.glyphs.transform(of: glyph)
        isPlain = glyph.art.isEmpty || glyph.art.plainOutline != nil
        shownPart = glyph.shownPart
        cluster = glyph.cluster
        unit = cluster.count == 1 ? run.glyphs.units[cluster.lowerBound] : nil
    }

    /// The code units of its cluster.
    package var text: ArraySlice<UInt16> { run.glyphs.units[cluster] }

    package func sharesCluster(with other: Letter) -> Bool {
        run === other.run && cluster == other.cluster
    }
}
