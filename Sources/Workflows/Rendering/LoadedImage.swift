import CardPressScene
import CardPressSupport

/// An image as one card has it, with what that card must be told of it.
struct LoadedImage: Sendable {
    let image: OpenedImage
    /// Each names the image.
    var warnings: [Failure] = []
    /// The PostScript names of the installed fonts that its text uses.
    var systemFonts: [String] = []

    /// Of its file, and of the id that is shown of an SVG. The image's own digest also has the fonts and libraries
    /// that draw it. Nil for a placeholder.
    var contentDigest: Digest?
}
