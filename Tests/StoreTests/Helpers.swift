import CardPressFormats
import CardPressRendering
import CardPressTestCards
import CardPressTestSupport

/// The hidden file that lists a store's imported images.
let ledger = ".cardpress-imported"

extension Element {
    /// It shows `Bitmap.noise` from memory.
    static func picture(id: String? = nil) throws -> Element {
        Element(.image(ImageElement(.bytes(try Bitmap.noise.png()))), id: id, transform: Transform(size: [40, 24]))
    }

    static func image(_ path: String) -> Element {
        Element(.image(ImageElement(.file(path))))
    }

    static func shape(id: String? = nil) -> Element {
        Element(.shape(ShapeElement()), id: id)
    }

    /// Nil unless it is an image element that names a file.
    var imagePath: String? {
        guard case .image(let element) = content, case .file(let path) = element.image else { return nil }
        return path
    }
}

extension TemporaryFolder {
    var pngFiles: [String] { list().filter { $0.hasSuffix(".png") } }
}
