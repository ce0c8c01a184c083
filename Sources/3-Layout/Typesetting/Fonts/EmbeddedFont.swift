import CardPressGeometry
import CardPressSupport

/// A font as a document holds it. An imitated bold is a font of its own there. All measures are in ems.
package struct EmbeddedFont: Sendable {
    let entry: FontEntry
    let font: Font
    let isEmboldened: Bool

    /// Fonts with equal digests have the same glyphs.
    package var digest: Digest { Digest(combining: font.digest(), isEmboldened) }
    package var postScriptName: String { entry.names.postScript + (isEmboldened ? "-Emboldened" : "") }
    package var ascent: Double { font.ascent }
    /// Positive below the baseline.
    package var descent: Double { font.descent }
    /// False if its licence bits forbid it.
    package var isAllowed: Bool { font.mayBeEmbedded }

    package func advance(of glyph: UInt32) -> Double { font.harfBuzz.advance(of: glyph) }

    /// The one that the character has before any shaping.
    package func glyph(for scalar: Unicode.Scalar) -> UInt32? { font.harfBuzz.glyph(for: scalar) }

    /// With y down. It is empty for a glyph that has colours of its own.
    package func outline(of glyph: UInt32) throws -> Path {
        try font.art(of: glyph, emboldened: isEmboldened).plainOutline?.path ?? Path()
    }

    /// A TrueType file with just these glyphs, under the same numbers. Nil if they have no such outlines.
    package func trueTypeSubset(of glyphs: [UInt32]) -> [UInt8]? {
        isEmboldened ? nil : font.harfBuzz.trueTypeSubset(of: glyphs, at: font.axes)
    }
}

extension [GlyphArt] {
    /// Set if the glyph is one outline in the text's colour.
    package var plainOutline: Outline? {
        guard count == 1, case .outline(let outline, color: nil) = self[0] else { return nil }
        return outline
    }
}
