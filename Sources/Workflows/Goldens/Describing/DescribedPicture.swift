import CardPressDecoders
import CardPressEncoders
import CardPressRendering

/// An image file's pixels, and the description that it may carry.
struct DescribedPicture: Sendable {
    let bitmap: Bitmap
    private let file: [UInt8]

    /// `name` is what messages call it, and `other` is the file that it will be compared with. Stored samples tell the
    /// finest differences, but only between files that are shown alike.
    init(file: [UInt8], name: String, comparedWith other: [UInt8]) throws {
        let asShown = !ImageFile.areShownAlike(file, other)
        bitmap = try Bitmap(file: PNGNote.removed(from: file), name: name, asShown: asShown)
        self.file = file
    }

    var description: FaceDescription? { FaceDescription(inPNG: file) }
}
