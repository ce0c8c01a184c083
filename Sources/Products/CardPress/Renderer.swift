import CardPressBatch
import CardPressDrawing
import CardPressFormats
import CardPressModel
import CardPressRendering
import CardPressSupport
import CardPressTypesetting

@_exported import enum CardPressTypesetting.FontSource

/// Draws cards. Share one between threads and keep it: it caches what cards have in common, within fixed bounds.
/// An image, a font or an included file that changes on the disk is read again. It throws `CardError`.
///
/// A call that has an `async` form does its work there on threads of the library's own. If its task is cancelled, it
/// throws `CancellationError` at once.
public final class Renderer: Sendable {
    /// What holds for every card.
    public typealias Options = RenderOptions

    /// The release of cardpress, such as `2.0.0`.
    public static let version: String = Release.version

    package let engine: RenderEngine
    package let options: RenderOptions

    /// Makes a renderer. It throws if the options name a font that cannot be read.
    public init(options: Options = Options()) throws {
        engine = try RenderEngine(options)
        self.options = options
    }

    /// One side of the card as a file. Without a `size`, that of the options holds.
    public func export(_ card: Card, as format: PictureFormat = .png, size: PictureSize? = nil, side: Side = .front)
        throws -> ExportedPicture
    {
        let options = try options(forCallAt: size).saving(as: format)
        let drawn = try engine.draw(card, side: side, options: options) { face in
            try ExportedPicture(of: face, as: format, warnings: [], engine: engine, options: options)
        }
        var picture = drawn.output
        picture.warnings = drawn.warnings
        return picture
    }

    /// One side of the card as pixels.
    public func pixels(of card: Card, size: PictureSize? = nil, side: Side = .front) throws -> Bitmap {
        let options = try options(forCallAt: size)
        return try engine.draw(card, side: side, options: options) {
            try engine.bitmap(of: $0.drawing, options: options)
        }
        .output
    }

    /// Lays one side of the card out, and paints nothing. What the picture would lack is among the warnings.
    public func measure(_ card: Card, size: PictureSize? = nil, side: Side = .front) throws -> MeasuredCard {
        var options = try options(forCallAt: size)
        if !options.isStrict { options.allowed = Set(DiagnosticCode.allowable) }
        let laidOut = try engine.draw(card, side: side, options: options) { $0 }
        return MeasuredCard(laidOut.output, warnings: laidOut.warnings)
    }

    /// The template's card for one record, as a plain card that can be changed, stored and drawn.
    ///
    /// The record's fields are those that it has as JSON. A `Date` is ISO 8601 text, and `Data` can be an `image`.
    public func fill(_ template: CardTemplate, with record: some Encodable) throws -> Card {
        try template.card(for: record, language: options.language, files: engine.files)
    }

    /// The card's front as a PNG file.
    public func png(_ card: Card) throws -> [UInt8] {
        try export(card).bytes
    }

    /// The card's front, on white, as a JPEG file. `quality` runs from 1 to 100.
    public func jpeg(_ card: Card, quality: Int = 90) throws -> [UInt8] {
        try export(card, as: .jpeg(quality: quality)).bytes
    }

    /// The card's front as pixels.
    public func bitmap(_ card: Card) throws -> Bitmap {
        try pixels(of: card)
    }

    /// The warnings and errors that drawing the card's front would meet.
    public func check(_ card: Card) -> [Diagnostic] {
        do {
            return engine.check(card, options: try options(forCallAt: nil))
        } catch {
            return error.diagnostics
        }
    }

    /// Each call starts here, which is when the fonts of the options are looked at again.
    package func options(forCallAt size: PictureSize?) throws(CardError) -> RenderOptions {
        try engine.refreshFonts()
        var options = options
        options.size = size ?? options.size
        return options
    }
}

/// A font that a card can name, as `cardpress fonts` lists it.
public struct AvailableFont: Sendable, Equatable {
    /// Where a font comes from.
    public typealias Source = FontSource

    /// The names of well-known fonts that a card can use anywhere, each with the bundled font that stands in for it.
    public static let standIns: [(name: String, standIn: String)] = BundledFonts.standIns

    /// Its PostScript name, such as `Inter-BoldItalic`.
    public let name: String
    /// Such as `Inter`.
    public let family: String
    /// Such as `Bold Italic`.
    public let style: String
    /// Where it comes from.
    public let source: Source
    /// Nil if it is bundled, or was given as bytes.
    public let path: String?
}

extension Renderer {
    /// The fonts of the options, then the bundled ones and then those of the machine, in the order of searching.
    public func availableFonts() throws -> [AvailableFont] {
        try engine.refreshFonts()
        return engine.fonts.common.all.map { font in
            let names = font.names
            return AvailableFont(
                name: names.postScript, family: names.family, style: names.style, source: font.source, path: font.path)
        }
    }

    /// Of the files in the options' folders of fonts that cannot be read.
    public var fontWarnings: [Diagnostic] { engine.fonts.warnings }
}
