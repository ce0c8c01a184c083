import CardPressSupport

/// What the end of an output's name says it is.
enum OutputKind: Equatable {
    case standardOutput
    case image(ImageFormat)
    case pdf
    case folder

    /// A name that ends in one of these is surely not meant as a folder's.
    private static let unwrittenSuffixes = ["gif", "avif", "heic", "svg", "tif", "tiff", "bmp"]

    init(of output: String) throws {
        let suffix = FilePath.suffix(of: output)
        guard !Self.unwrittenSuffixes.contains(suffix) else {
            throw Failure(
                .invalidOption, "cardpress does not write .\(suffix) files",
                hint: "use .png, .jpg or .webp, or end a folder's name with /")
        }

        if output == FilePath.standardStream {
            self = .standardOutput
        } else if let format = ImageFormat(word: suffix) {
            self = .image(format)
        } else if suffix == "pdf" {
            self = .pdf
        } else {
            self = .folder
        }
    }
}
