import CardPressGeometry
import CardPressImageCodecs
import CardPressPixels
import CardPressSVG
import CardPressScene
import CardPressSupport

/// An image that turned out to be damaged only when it was decoded, or too much to draw at the size it is shown at.
struct DamagedImage: Error {
    /// That of its `OpenedImage`.
    let digest: Digest
    let failure: Failure
}

extension OpenedImage {
    static let inMemorySubject = "the image in memory"

    init(inMemory bytes: [UInt8], digest: Digest) throws {
        try self.init(bytes, digest: digest, subject: Self.inMemorySubject) { bytes }
    }

    /// Reads the header from `bytes`, which it does not keep: `content` gives them again when pixels are wanted.
    /// `subject` is what messages call the image.
    init(_ bytes: [UInt8], digest: Digest, subject: String, content: @escaping @Sendable () throws -> [UInt8]) throws {
        let file: ImageFile
        do {
            file = try ImageFile.probe(bytes)
        } catch {
            throw Failure(error, ofImage: subject)
        }

        // Another release of its decoder may give other pixels.
        let digest =
            file.loadedLibraryVersion.map { version in
                Digest {
                    $0.add(digest)
                    $0.add(version)
                }
            } ?? digest
        let picture = Picture(
            digest: digest,
            width: file.width,
            height: file.height,
            isOpaque: file.isOpaque,
            mostReduction: file.mostReduction
        ) { reduction in
            do {
                let pixmap = try file.decode(content(), reduction: reduction)
                return (pixmap, Affine(scale: Point(repeating: 1 / Double(reduction))))
            } catch {
                throw DamagedImage(digest: digest, failure: Failure(error, ofImage: subject))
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
