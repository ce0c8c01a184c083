import Geometry
import ImageCodecs
import Pixels
import SVG
import Scene
import Support
import Typesetting

/// An SVG file that has been read. It holds little: the document itself is the `DrawingLibrary`'s to keep.
struct DrawingFile: Sendable {
    /// Of its bytes.
    let digest: Digest
    /// What messages call it.
    let subject: String
    let notes: SVGNotes
    /// Gives the bytes again.
    let content: @Sendable () throws -> [UInt8]
}

/// Keeps parsed SVG documents, and makes images of them and of their parts.
package final class DrawingLibrary: Sendable {
    /// How much work has been done, for tests of what is shared.
    package struct Counts: Sendable, Equatable {
        package var parsed: Int = 0
        package var drawn: Int = 0
    }

    private static let mostDocumentBytes = 128 << 20
    private static let mostDocuments = 1024
    private static let mostViews = 4096

    private let documents = Cache<SVGDocument>(bytes: mostDocumentBytes, entries: mostDocuments, size: \.byteCount)
    private let views = Cache<Result<SVGView, any Error>>(entries: mostViews)
    private let tally = Locked(Counts())

    package var counts: Counts { tally.withLock { $0 } }

    /// `bytes` are not kept: `content` gives them again if the document has been dropped.
    func open(
        _ bytes: [UInt8],
        digest: Digest,
        subject: String,
        content: @escaping @Sendable () throws -> [UInt8]
    ) throws -> DrawingFile {
        do {
            let notes = try document(digest: digest) { bytes }.notes
            return DrawingFile(digest: digest, subject: subject, notes: notes, content: content)
        } catch {
            throw Failure(error, ofImage: subject)
        }
    }

    /// The element with that id, or else the whole drawing, with its text in `fonts`.
    func image(of file: DrawingFile, id: String?, fonts: FontSet) throws -> LoadedImage {
        do {
            let lettering = try file.notes.hasText ? DrawingFonts(for: file.notes, from: fonts) : nil
            let vector = try vector(of: file, id: id, fonts: lettering?.fonts ?? SVGFonts())
            return LoadedImage(
                image: OpenedImage(vector),
                warnings: file.notes.omissions.map { $0.warning(subject: file.subject) }
                    + (lettering?.warnings(subject: file.subject) ?? []),
                systemFonts: lettering?.systemFonts ?? [],
                drawingDigest: Digest { digest in
                    digest.add(file.digest)
                    digest.add(id ?? "")
                })
        } catch {
            throw Failure(error, ofImage: file.subject)
        }
    }

    private func vector(of file: DrawingFile, id: String?, fonts: SVGFonts) throws -> VectorPicture {
        let versions = try SVGDocument.libraryVersions.map { "\($0.key) \($0.value)" }.sorted()
        let digest = Digest { digest in
            digest.add(file.digest)
            digest.add(id.map { "#" + $0 } ?? "")
            digest.add(fonts.digest)
            digest.add(versions.joined(separator: ", "))
        }
        let view = try views.value(for: digest) {
            Result { try document(digest: file.digest, content: file.content).view(id: id, fonts: fonts) }
        }.get()

        return VectorPicture(digest: digest, size: view.size) { [self] map, width, height in
            do {
                tally.withLock { $0.drawn += 1 }
                let document = try document(digest: file.digest, content: file.content)
                return try document.draw(view, map: map, width: width, height: height, fonts: fonts)
            } catch {
                throw DamagedImage(digest: digest, failure: Failure(error, ofImage: file.subject))
            }
        }
    }

    private func document(digest: Digest, content: () throws -> [UInt8]) throws -> SVGDocument {
        try documents.value(for: digest) {
            tally.withLock { $0.parsed += 1 }
            return try SVGDocument(content())
        }
    }
}

extension SVGNotes.Omission {
    fileprivate func warning(subject: String) -> Failure {
        switch self {
        case .outside(let address):
            Failure(
                .invalidImage,
                "\(subject) refers to \(address.quoted), which is left out, since an SVG opens no other file",
                hint: "embed it in the SVG, or show it with an element of its own")
        case .embeddedPicture:
            Failure(
                .invalidImage, "\(subject) holds a picture that is neither PNG nor JPEG, which is left out",
                hint: "embed it as one of those, or show it with an element of its own")
        }
    }
}
