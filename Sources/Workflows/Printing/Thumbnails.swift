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
    /// How large a thumbnail is, by a box in pixels.
    enum Sizing: Sendable {
        /// As large as the box allows.
        case fitting(Point)
        /// At the card's own size, unless the box is too small for that.
        case atMost(Point)

        fileprivate func room(for size: Point) -> Point {
            switch self {
            case .fitting(let box): box
            case .atMost(let box): pointwiseMin(size, box)
            }
        }
    }

    /// Draws each side of a card as a thumbnail, which keeps the card's proportions.
    static func draw(_ card: inout DeckCard, sizing: Sizing) -> [Side: Thumbnail] {
        card.layOut { trimAndScale(in: &$0, for: $1, sizing: sizing) }
        return card.paint { card, _, face in
            let drawing = face.drawing
            let pieces = try card.engine.file(of: drawing, as: .png, options: card.options)
            let card = face.loaded.face.card
            return Thumbnail(
                png: pieces.flatMap { $0 }, width: drawing.list.width, height: drawing.list.height,
                frame: card.frame)
        }
    }

    private static func trimAndScale(in options: inout RenderOptions, for card: Card, sizing: Sizing) {
        options.bleed = 0
        // Layout reports a card that cannot be measured.
        guard let canvas = try? Canvas(CardMetrics(card, bleed: 0), scale: options.size, rotation: options.rotation)
        else { return }

        let size = canvas.pixels.rect.size.turned(by: options.rotation)
        let factor = (sizing.room(for: size) / size).min()
        options.size = .width(Int(size.x * factor, within: 1...Limit.canvasSide))
    }
}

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

    private let card: Card
    private var elements: [Element] = []

    init(width: Int, height: Int, background: Color) {
        card = Card(
            size: CardSize(width: Length(pixels: width), height: Length(pixels: height)), background: .color(background)
        )
    }

    mutating func add(_ thumbnail: Thumbnail, in box: Box, as mode: ImageElement.ContentMode = .fit) {
        let image = ImageElement(.bytes(thumbnail.png), contentMode: mode)
        elements.append(Element(.image(image), transform: box.transform))
    }

    mutating func add(_ label: TextElement, in box: Box) {
        elements.append(Element(.text(label), transform: box.transform))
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

extension Length {
    fileprivate init(pixels: Int) {
        self = .pixels(Double(pixels))
    }
}
