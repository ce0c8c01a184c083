import CardPressDecoders
import CardPressGeometry
import CardPressPixels
import CardPressSVG
import CardPressScene
import CardPressSupport

/// Opens image files and reads their headers. A file is read again when its stamp changes.
final class ImageLibrary: Sendable {
    /// What is kept of a file between cards.
    private enum Header {
        case bitmap(LoadedImage)
        case drawing(ImageContent)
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
        let key = Digest(combining: path.file, file.stamp?.digest ?? .zero)
        let header = try headers.value(for: key) { Result { try read(file) } }.get()
        if case .bitmap = header, let id = path.id {
            throw Failure(
                .unknownID, "the image \(file.path) is no SVG, so it has no element \(id.quoted)",
                hint: "leave out the #")
        }
        return try image(of: header, at: path, setting: setting)
    }

    func image(inMemory bytes: [UInt8], setting: DrawingSetting) throws -> LoadedImage {
        let header = try header(of: ImageContent(inMemory: bytes, digest: Digest(bytes)), bytes: bytes)
        return try image(of: header, at: nil, setting: setting)
    }

    /// Whether nothing is at a place where a card may have an image.
    func isMissing(_ path: ImagePath) -> Bool {
        files.isInsideRoot(path.file) && files.stamp(of: path.file) == nil
    }

    private func image(of header: Header, at path: ImagePath?, setting: DrawingSetting) throws -> LoadedImage {
        switch header {
        case .bitmap(let image): image
        case .drawing(let file):
            try drawings.image(of: file, id: path?.id, isInPlace: path?.isInPlace == true, setting: setting)
        }
    }

    private func read(_ file: AdmittedFile) throws -> Header {
        let bytes = try file.bytes()
        let digest = Digest(bytes)
        contents.store(bytes, for: digest)

        let content = ImageContent(digest: digest, subject: "the image \(file.path)") { [contents] in
            if let kept = contents.find(digest) { return kept }
            // Strips and journals know the image by its digest, so other bytes must not be drawn under it.
            let again = try file.bytes()
            guard Digest(again) == digest else { throw ImageProblem.changedWhileRead }
            return again
        }
        return try header(of: content, bytes: bytes)
    }

    private func header(of content: ImageContent, bytes: [UInt8]) throws -> Header {
        guard SVGText.isSVG(bytes) else {
            return .bitmap(LoadedImage(image: try OpenedImage(content, bytes: bytes), contentDigest: content.digest))
        }
        try drawings.open(content, bytes: bytes)
        return .drawing(content)
    }
}

/// The bytes of an image that has been opened. They are not held, but read again when its pixels are wanted.
struct ImageContent: Sendable {
    let digest: Digest
    /// What messages call the image.
    let subject: String
    let read: @Sendable () throws -> [UInt8]
}

extension ImageContent {
    init(inMemory bytes: [UInt8], digest: Digest) {
        self.init(digest: digest, subject: "the image in memory") { bytes }
    }
}

/// An image as one card has it, with what that card must be told of it.
struct LoadedImage: Sendable {
    let image: OpenedImage
    /// Each names the image.
    var warnings: [Failure] = []
    /// The PostScript names of the installed fonts that its text uses.
    var systemFonts: [String] = []

    /// Of its file, and of the id that is shown of an SVG. The image's own digest also has the fonts and libraries
    /// that draw it. Nil for a placeholder.
    var contentDigest: Digest?
}

/// An image that turned out to be damaged only when it was decoded, or too much to draw at the size it is shown at.
struct DamagedImage: Error {
    /// That of its `OpenedImage`.
    let digest: Digest
    let failure: Failure
}

extension OpenedImage {
    /// Reads the header from `bytes`, which are those of the content.
    init(_ content: ImageContent, bytes: [UInt8]) throws {
        let file: ImageFile
        do {
            file = try ImageFile.probe(bytes)
        } catch {
            throw Failure(error, ofImage: content.subject)
        }

        // Another release of its decoder may give other pixels.
        let digest = file.loadedLibraryVersion.map { Digest(combining: content.digest, $0) } ?? content.digest
        let picture = Picture(
            digest: digest,
            width: file.width,
            height: file.height,
            isOpaque: file.isOpaque,
            mostReduction: file.mostReduction,
            origin: file.format == .jpeg ? .jpeg { BareJPEG(try content.read()) } : .bitmap
        ) { reduction in
            do {
                let pixmap = try file.decode(content.read(), reduction: reduction)
                return (pixmap, Affine(scale: Point(repeating: 1 / Double(reduction))))
            } catch {
                throw DamagedImage(digest: digest, failure: Failure(error, ofImage: content.subject))
            }
        }
        self.init(
            picture,
            size: file.orientation.uprightSize(of: picture.size),
            orientation: file.orientation.map(storedSize: picture.size))
    }
}

extension Failure {
    /// An error in reading an image, as a sentence about `subject`, such as "the image a.png".
    init(_ error: any Error, ofImage subject: String) {
        if let problem = error as? ImageProblem {
            self = problem.failure(subject: subject)
        } else if let problem = error as? SVGProblem {
            self = problem.failure(subject: subject)
        } else {
            let failure = Failure(error)
            self.init(failure.code, "\(subject): \(failure.cause)", hint: failure.hint)
        }
    }
}
