import CardPressModel
import CardPressRendering
import CardPressSupport

/// A picture made of thumbnails and labels. It is drawn as one large card. Lengths are in pixels.
struct Montage {
    /// A place on it, by the top-left corner.
    struct Box {
        let x: Int
        let y: Int
        let width: Int
        let height: Int

        fileprivate var transform: Transform {
            Transform(
                position: Pair(Length(pixels: x), Length(pixels: y)),
                size: Pair(Length(pixels: width), Length(pixels: height)))
        }
    }

    private var card: Card

    init(width: Int, height: Int, background: Color) {
        card = Card(
            size: CardSize(width: Length(pixels: width), height: Length(pixels: height)), background: .color(background)
        )
    }

    mutating func add(_ thumbnail: Thumbnail, in box: Box, as mode: ImageElement.ContentMode = .fit) {
        let image = ImageElement(.bytes(thumbnail.png), contentMode: mode)
        card.elements.append(Element(.image(image), transform: box.transform))
    }

    mutating func add(_ label: TextElement, in box: Box) {
        card.elements.append(Element(.text(label), transform: box.transform))
    }

    /// Writes a JPEG or WebP file if the path says so, or else a PNG file.
    /// `options` bear only on the encoding, since their scale, bleed and guides were meant for the thumbnails.
    func write(to path: String, engine: RenderEngine, options: RenderOptions) throws {
        let layout = try engine.layOut(card, options: RenderOptions())
        guard !layout.diagnostics.hasErrors else { throw CardError(layout.diagnostics) }

        let format: PictureFormat =
            switch FilePath.suffix(of: path) {
            case "jpg", "jpeg": .jpeg()
            case "webp": .webp()
            default: .png
            }
        try OutputFile.write(engine.file(of: layout.drawing, as: format, options: options), to: path)
    }
}

extension Length {
    fileprivate init(pixels: Int) {
        self = .pixels(Double(pixels))
    }
}
