import CardPressDrawing
import CardPressModel
import CardPressRaster
import CardPressRendering

/// One side of a card as an image file.
public struct ExportedPicture: Sendable {
    /// The content of the file.
    public let bytes: [UInt8]
    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// What did not keep the card from being drawn.
    public internal(set) var warnings: [Diagnostic] = []

    init(of face: LaidOutFace, as format: PictureFormat, engine: RenderEngine, options: RenderOptions) throws {
        bytes = try engine.file(of: face.drawing, as: format, options: options).flatMap { $0 }
        width = face.drawing.list.width
        height = face.drawing.list.height
    }
}

/// A deck as a PDF file.
public struct ExportedPDF: Sendable {
    /// The content of the file.
    public let bytes: [UInt8]
    /// Those of all its cards.
    public let warnings: [Diagnostic]
}

/// What became of one card of a deck.
public struct ExportedCard: Sendable {
    /// The name that `cardpress render` would give its picture, less the extension. It may repeat within a deck.
    public let name: String
    /// A file for each side that was taken. There is none if the card failed or was skipped.
    public let pictures: [Side: ExportedPicture]
    /// Its warnings and errors.
    public let diagnostics: [Diagnostic]
}

/// What a call that writes a deck to the disk has done. A card that fails stops no other.
public struct WrittenDeck: Sendable {
    /// The paths of the files that are now up to date, in the deck's order.
    public internal(set) var files: [String] = []
    /// The warnings and errors of all the cards.
    public internal(set) var diagnostics: [Diagnostic] = []

    /// Whether no card failed.
    public var isComplete: Bool { !diagnostics.hasErrors }
}
