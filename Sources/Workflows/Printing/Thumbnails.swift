import CardPressBatch
import CardPressDrawing
import CardPressFormats
import CardPressGeometry
import CardPressModel
import CardPressRendering
import CardPressScene
import CardPressSupport

/// One side of a card, drawn small and without its bleed, to be placed on a `Montage`.
struct Thumbnail: Sendable {
    let png: [UInt8]
    /// In pixels.
    let width: Int
    let height: Int
    /// Nil if the card has none, or has a path.
    let frame: Frame?
}

extension Thumbnail {
    /// Draws each side of a card as large as fits its `room`, which is a box in pixels for the card's own size.
    static func draw(_ card: inout DeckCard, room: (_ size: Point) -> Point) -> [Side: Thumbnail] {
        card.layOut { trimAndScale(in: &$0, for: $1, room: room) }
        return card.paint { card, _, face in
            let drawing = face.drawing
            let pieces = try card.engine.file(of: drawing, as: .png, options: card.options)
            let card = face.loaded.face.card
            return Thumbnail(
                png: pieces.flatMap { $0 }, width: drawing.list.width, height: drawing.list.height,
                frame: card.frame)
        }
    }

    private static func trimAndScale(in options: inout RenderOptions, for card: Card, room: (Point) -> Point) {
        options.bleed = 0
        // Layout reports a card that cannot be measured.
        guard let canvas = try? Canvas(CardMetrics(card, bleed: 0), scale: options.size, rotation: options.rotation)
        else { return }

        let size = canvas.pixels.rect.size.turned(by: options.rotation)
        let factor = (room(size) / size).min()
        options.size = .width(Int(size.x * factor, within: 1...Limit.canvasSide))
    }
}

/// A picture made of thumbnails and labels. It is drawn as one large card. Lengths are in pixels.
struct Montage {
    private let card: Card
    private var elements: [Element] = []

    init(width: Int, height: Int, background: Color) {
        let size = CardSize(width: .pixels(Double(width)), height: .pixels(Double(height)))
        card = Card(size: size, background: .color(background))
    }

    mutating func add(_ thumbnail: Thumbnail, in box: Transform, as mode: ImageElement.ContentMode = .fit) {
        let image = ImageElement(.bytes(thumbnail.png), contentMode: mode)
        elements.append(Element(.image(image), transform: box))
    }

    mutating func add(_ label: TextElement, in box: Transform) {
        elements.append(Element(.text(label), transform: box))
    }

    /// Writes a JPEG or WebP file if the path says so, or else a PNG file.
    /// `options` bear only on the encoding, since their scale, bleed and guides were meant for the thumbnails.
    func write(to path: String, engine: RenderEngine, options: RenderOptions) throws {
        let layout = try engine.layOut(card.with(\.elements, elements), options: RenderOptions())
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

extension Transform {
    /// A place on a `Montage`, by its top-left corner.
    init(x: Int, y: Int, width: Int, height: Int) {
        self.init(
            position: Pair(.pixels(Double(x)), .pixels(Double(y))),
            size: Pair(.pixels(Double(width)), .pixels(Double(height))))
    }
}
