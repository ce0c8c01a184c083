import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressTestCards

extension RenderEngine {
    func bitmap(_ card: Card, options: RenderOptions = RenderOptions()) throws -> Bitmap {
        try draw(card, options: options) { try bitmap(of: $0.drawing, options: options) }.output
    }

    func png(_ card: Card, options: RenderOptions = RenderOptions()) throws -> [UInt8] {
        try draw(card, options: options) { try file(of: $0.drawing, as: .png, options: options).flatMap { $0 } }.output
    }
}

/// A white card with these elements, whose paths start at the samples.
func draw(_ elements: String, size: String = "[100, 100]") throws -> Bitmap {
    try makeEngine().bitmap(card(elements, size: size))
}

/// A white card that shows one image file.
func show(_ file: [UInt8], size: Pair? = nil, rotation: Double = 0, cardSide: Length = 100) throws -> Bitmap {
    let element = Element(.image(ImageElement(.bytes(file))), transform: Transform(size: size, rotation: rotation))
    let card = Card(size: CardSize(width: cardSide, height: cardSide), background: .color(.white), elements: [element])
    return try makeEngine().bitmap(card)
}
