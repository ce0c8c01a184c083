import CardPressDrawing
import CardPressEncoders
import CardPressGeometry
import CardPressRaster
import CardPressScene
import CardPressSupport

/// One side of a card as PDF's graphics, with its images coded. Any thread may make one, and a `PDFWriter` stores it.
package struct PDFCard: Sendable {
    let graphics: [Graphic]
    let canvas: PixelRect
    /// The most ink at any one place, in per cent of one plate. Nil unless it is for a press.
    package let inkCoverage: Int?
}

/// Makes the cards of one PDF from their scenes. Threads share it.
///
/// The scene goes through the same walk as for a picture, so the two cannot disagree on where anything lies or in which
/// order effects act. Here the walk also keeps the glyphs. `Translator` then says each item in PDF's terms, or
/// `Flattener` paints all but the text.
package final class PDFCardMaker: Sendable {
    /// What holds for the whole file.
    package struct Options: Sendable {
        /// Whether each card is one picture under its text. For a press it always is.
        package var flattens: Bool = false
        package var press: PressProfile?
        /// With one, the pictures that are coded here are JPEG.
        package var quality: Int?
        package var showsGuides: Bool = false
        package var extendsBleed: Bool = false

        package init() {}
    }

    private let images: ImageCoder
    private let options: Options

    /// `compress` gives the rows of an opaque draw list.
    package init(_ options: Options, painter: Painter, compress: @escaping @Sendable (DrawList) throws -> PNG) {
        self.options = options
        images = ImageCoder(painter: painter, quality: options.quality, compress: compress)
    }

    /// The canvas must be upright. `pointsPerPixel` says how large it is printed.
    package func card(of scene: CardScene, on canvas: Canvas, pointsPerPixel: Double) throws -> PDFCard {
        let flattens = options.flattens || options.press != nil
        let drawing = CardDrawing(
            forDocument: scene,
            on: canvas,
            artDensity: flattens ? 1 : canvas.fineDensity,
            showsGuides: options.showsGuides,
            mirroringWith: options.extendsBleed ? Repainter(painter: images.painter, jobs: 1) : nil)

        guard flattens else {
            let graphics = try Translator(drawing: drawing, images: images).graphics()
            return PDFCard(graphics: graphics, canvas: canvas.pixels, inkCoverage: nil)
        }
        var flattener = Flattener(
            drawing: drawing, images: images, press: options.press, pointsPerPixel: pointsPerPixel)
        return try flattener.card()
    }
}
