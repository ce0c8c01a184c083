import CardPressResolve
import CardPressScene
import CardPressSupport
import CardPressTypesetting

/// The images and fonts of one side of a card, loaded before layout starts. Layout opens no file that a card names.
package protocol LayoutAssets: Sendable {
    /// Those that the card's texts may ask for by name.
    var fonts: FontSet { get }

    /// Throws what went wrong in loading it.
    func image(_ reference: ImageReference) throws -> OpenedImage

    /// The picture of a colour glyph, which is a PNG file inside its font.
    func glyphImage(_ bytes: [UInt8], digest: Digest) throws -> OpenedImage

    /// The font that a font file stands for. It throws what went wrong in loading that.
    func font(atPath path: String) throws -> FontEntry
}
