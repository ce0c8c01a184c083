import ImageCodecs
import Scene
import Support

/// Opens image files and reads their headers. A file is read again when its stamp changes.
final class ImageLibrary: Sendable {
    private static let mostHeaders = 4096
    private static let mostContents = 256
    private static let mostContentBytes = 12 << 20

    private let files: FileSource
    private let headers = Cache<Result<OpenedImage, any Error>>(entries: mostHeaders)
    /// By their digest. This saves reading a file again between its header and its pixels.
    private let contents = Cache<[UInt8]>(bytes: mostContentBytes, entries: mostContents, size: \.count)

    init(files: FileSource) {
        self.files = files
    }

    func image(atPath path: String) throws -> OpenedImage {
        let file = try files.open(path, as: .image)
        let key = Digest { key in
            key.add(path)
            key.add(file.stamp?.digest ?? .zero)
        }
        return try headers.value(for: key) { Result { try read(file) } }.get()
    }

    private func read(_ file: AdmittedFile) throws -> OpenedImage {
        let bytes = try file.bytes()
        let digest = Digest(bytes)
        contents.store(bytes, for: digest)

        return try OpenedImage(bytes, digest: digest, subject: "the image \(file.path)") { [contents] in
            if let kept = contents.find(digest) { return kept }
            // Strips and journals know the image by its digest, so other bytes must not be drawn under it.
            let again = try file.bytes()
            guard Digest(again) == digest else { throw ImageProblem.changedWhileRead }
            return again
        }
    }
}
