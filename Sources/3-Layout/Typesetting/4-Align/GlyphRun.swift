import CardPressGeometry

/// Neighbouring glyphs of one line that share a font, a style, a script and a direction.
package struct GlyphRun: Sendable {
    /// One glyph in its place.
    package struct Glyph: Sendable {
        /// Its index in the font.
        package let id: UInt32
        /// Its origin on the baseline, in the box's space.
        package let position: Point
        /// What is drawn for it, from back to front. A space has nothing.
        package let art: [GlyphArt]
        /// Set when a ligature is divided among runs: the part that this one shows, in ems to the right of the origin.
        /// The outer parts have no end, so that they take what overhangs.
        package internal(set) var shownPart: ClosedRange<Double>?
    }

    /// How far an imitated italic leans for each unit of height.
    private static let slant = 0.2

    package let font: FontEntry
    /// Its em, in card units.
    package let fontSize: Double
    /// From left to right.
    package let glyphs: [Glyph]
    let isSlanted: Bool
    /// A slice that shares the storage of the whole text.
    let units: ArraySlice<UInt16>

    /// The text that it shows, in logical order.
    package var text: String { String(decoding: units, as: UTF16.self) }

    /// The map from the ems of a glyph's art to the box.
    package func transform(of glyph: Glyph) -> Affine {
        let lean = isSlanted ? -Self.slant * fontSize : 0
        return Affine(xAxis: Point(fontSize, 0), yAxis: Point(lean, fontSize), translation: glyph.position)
    }
}
