import CardPressImageCodecs
import CardPressSVG
import CardPressScene
import CardPressSupport

/// Opens image files and reads their headers. A file is read again when its stamp changes.
final class ImageLibrary: Sendable {
    /// What is kept of a file between cards.
    private enum Header {
        case bitmap(LoadedImage)
        case drawing(DrawingFile)
    }

    private static let mostHeaders = 4096
    private static let mostContents = 256
    private static let mostContentBytes = 12 << 20

    let drawings = DrawingLibrary()
    private let files: FileSource
    private let headers = Cache<Result<Header, any Error>>(entries: mostHeaders)
    /// By their digest. This saves reading a file again between its header and its pixels.
    private let contents = Cache<[UInt8]>(bytes: mostContentBytes, entries: mostContents, size: \.count)

    init(files: FileSource) {
        self.files = files
    }

    func image(at path: ImagePath, setting: DrawingSetting) throws -> LoadedImage {
        // A file with the whole name would win, so the log must hear of it.
        if path.id != nil { _ = files.stamp(of: path.written(in: path.file)) }

        let file = try files.open(path.file, as: .image)
        let key = Digest { key in
            key.add(path.file)
            key.add(file.stamp?.digest ?? .zero)
        }
        let header = try headers.value(for: key) { Result { try read(file) } }.get()
        if case .bitmap = header, let id = path.id {
            throw Failure(
                .unknownID, "the image \(file.path) is no SVG, so it has no element \(id.quoted)",
                hint: "leave out the #")
        }
        return try image(of: header, id: path.id, setting: setting)
    }

    func image(inMemory bytes: [UInt8], setting: DrawingSetting) throws -> LoadedImage {
        let header = try header(of: bytes, digest: Digest(bytes), subject: OpenedImage.inMemorySubject) { bytes }
        return try image(of: header, id: nil, setting: setting)
    }

    /// Whether nothing is at a place where a card may have an image.
    func isMissing(_ path: ImagePath) -> Bool {
        files.isInsideRoot(path.file) && files.stamp(of: path.file) == nil
    }

    private func image(of header: Header, id: String?, setting: DrawingSetting) throws -> LoadedImage {
        switch header {
        case .bitmap(let image): image
        case .drawing(let file): try drawings.image(of: file, id: id, setting: setting)
        }
    }

    private func read(_ file: AdmittedFile) throws -> Header {
        let bytes = try file.bytes()
        let digest = Digest(bytes)
        contents.store(bytes, for: digest)

        return try header(of: bytes, digest: digest, subject: "the image \(file.path)") { [contents] in
            if let kept = contents.find(digest) { return kept }
            // Strips and journals know the image by its digest, so other bytes must not be drawn under it.
            let again = try file.bytes()
            guard Digest(again) == digest else { throw ImageProblem.changedWhileRead }
            return again
        }
    }

    private func header(
        of bytes: [UInt8],
        digest: Digest,
        subject: String,
        content: @escaping @Sendable () throws -> [UInt8]
    ) throws -> Header {
        if SVGText.isSVG(bytes) {
            return .drawing(try drawings.open(bytes, digest: digest, subject: subject, content: content))
        }
        let image = try OpenedImage(bytes, digest: digest, subject: subject, content: content)
        return .bitmap(LoadedImage(image: image, contentDigest: digest))
    }
}
