import CardModel
import Drawing
import Rendering

/// Draws cards. Share one between threads and keep it for a whole deck: it caches what cards have in common,
/// within fixed bounds. Fonts are read once; an image file that changes is read again. It throws `CardError`.
public final class Renderer: Sendable {
    package let engine: RenderEngine
    package let options: RenderOptions

    /// Makes a renderer. It throws if the options name a font that cannot be read.
    public init(options: Options = Options()) throws {
        engine = try RenderEngine(options.setup)
        self.options = options.renderOptions
    }

    /// The card's front as a PNG file.
    public func png(_ card: Card) throws -> [UInt8] {
        try file(of: card, as: .png, options: options)
    }

    /// The card's front, on white, as a JPEG file. `quality` runs from 1 to 100.
    public func jpeg(_ card: Card, quality: Int = 90) throws -> [UInt8] {
        var options = options
        options.surface = .paper
        return try file(of: card, as: .jpeg(quality: quality), options: options)
    }

    /// The card's front as pixels.
    public func bitmap(_ card: Card) throws -> Bitmap {
        try engine.draw(card, options: options) { try engine.bitmap(of: $0.drawing, options: options) }
    }

    /// The warnings and errors that drawing the card's front would meet.
    public func check(_ card: Card) -> [Diagnostic] {
        engine.check(card, options: options)
    }

    private func file(of card: Card, as format: PictureFormat, options: RenderOptions) throws -> [UInt8] {
        try engine.draw(card, options: options) { face in
            try engine.file(of: face.drawing, as: format, options: options).flatMap { $0 }
        }
    }
}
