import CardModel
import Geometry
import ImageCodecs
import Pixels
import Raster
import Support

/// An image whose header has been read.
struct SourceImage: Sendable {
    let picture: Picture
    let orientation: Orientation

    /// Upright.
    var size: Point { orientation.uprightSize(of: picture.size) }

    /// `map` places the upright image, taken about its centre.
    func ink(placedBy map: Affine) -> Brush { .picture(picture, map * orientation.map(storedSize: picture.size)) }
}

/// A picture that turned out to be damaged only when it was decoded.
struct DamagedImage: Error {
    let path: String?
    let failure: Failure
}

/// Finds images and reads their headers. An image is known by its content, not its name.
final class ImageLibrary: Sendable {
    private let access: FileSource
    private let headers = Cache<Result<SourceImage, any Error>>(bytes: 32 << 20, entries: 4096) { _ in 256 }
    /// Saves reading a file again between its header and its pixels.
    private let contents = Cache<[UInt8]>(bytes: 12 << 20, entries: 256) { $0.count }

    init(access: FileSource) { self.access = access }

    func image(_ source: ImageSource, folder: String) throws -> SourceImage {
        switch source {
        case .bytes(let bytes): return try image(bytes, digest: Digest(bytes))
        case .file(let name):
            guard !["http://", "https://", "file://", "ftp://"].contains(where: { name.utf8.starts(with: $0.utf8) })
            else {
                throw Failure(
                    "the image \(name.quoted) is a URL, and nothing is loaded from a network",
                    hint: "download it and name the file")
            }
            guard !name.isEmpty else {
                throw Failure("the image's path is empty", hint: "name a file, or remove the element")
            }
            let path = FilePath.join(folder, name)
            let stamp = try access.open(path, as: .image).stamp
            let key = Digest {
                $0.add(path)
                $0.add(stamp?.digest ?? .zero)
            }
            return try headers.value(for: key) { [contents] in
                Result {
                    let bytes = try Files.read(path)
                    let digest = Digest(bytes)
                    contents.store(bytes, for: digest)
                    return try Self.probe(bytes, digest: digest, path: path) {
                        if let kept = contents.find(digest) { return kept }
                        let again = try Files.read(path)
                        guard Digest(again) == digest else { throw ImageProblem.changedWhileRead }
                        return again
                    }
                }
            }.get()
        }
    }

    func image(_ bytes: [UInt8], digest: Digest) throws -> SourceImage {
        try Self.probe(bytes, digest: digest, path: nil) { bytes }
    }

    private static func probe(
        _ bytes: [UInt8], digest: Digest, path: String?, reread: @escaping @Sendable () throws -> [UInt8]
    ) throws -> SourceImage {
        let named: @Sendable (any Error) -> Failure = { error in
            let subject = "the image \(path ?? "in memory")"
            if let problem = error as? ImageProblem { return problem.failure(subject: subject) }
            let failure = Failure(error)
            return Failure("\(subject): \(failure.cause)", hint: failure.hint)
        }
        let file: ImageFile
        do { file = try ImageFile.probe(bytes) } catch { throw named(error) }
        let picture = Picture(
            digest: digest, width: file.width, height: file.height, isOpaque: file.isOpaque,
            mostReduction: file.mostReduction
        ) { reduction in
            do {
                return (
                    try file.decode(reread(), reduction: reduction),
                    Affine(scale: Point(repeating: 1 / Double(reduction)))
                )
            } catch {
                throw DamagedImage(path: path, failure: named(error))
            }
        }
        return SourceImage(picture: picture, orientation: file.orientation)
    }
}
