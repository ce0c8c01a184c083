import CardPressCodecs
import CardPressSupport

/// How a picture says that cardpress wrote it, and so may replace or delete it.
///
/// Editors carry a file's notes over to what they save, but put them in places of their own. So a mark counts only
/// where cardpress puts it, and a retouched copy is its user's.
package enum PictureMark {
    /// Those of the pictures that cardpress writes.
    package static let suffixes: Set<String> = ["png", "jpg", "jpeg", "webp"]

    private static let name = Array("cardpress".utf8)

    /// The `Software` text, which comes straight after the header (PNG, 11.3.4.2).
    package static let png: [UInt8] = PNGChunk.bytes(.text, data: Array("Software\0".utf8) + name)
    private static let pngOffset = Signature.png.count + PNGChunk.prefixSize + PNGHeader.size + PNGChunk.fieldSize

    /// A comment, which comes straight before the scan (ITU-T T.81, B.2.4.5). Its length counts its own two bytes.
    static let jpeg: [UInt8] = [0xFF, 0xFE, 0, UInt8(2 + name.count)] + name
    /// libjpeg's tables take about 600.
    private static let mostJPEGHeaderBytes = 1024

    /// RIFF's chunk for the software's name, which comes last.
    static let webpChunk = (type: "ISFT", data: name + [0])
    private static let webp: [UInt8] = webpChunk.type.utf8 + [UInt8(webpChunk.data.count), 0, 0, 0] + webpChunk.data

    /// Whether the file has a mark. A link has none, since cardpress makes no links.
    package static func isOnFile(at path: String) -> Bool {
        guard let file = plainFile(at: path) else { return false }
        let head = Array(file.bytes.prefix(mostJPEGHeaderBytes))
        if head.starts(with: Signature.png) { return head.dropFirst(pngOffset).starts(with: png) }
        if head.starts(with: Signature.jpeg) { return head.contains(jpeg + JPEG.Marker.startOfScan.bytes) }
        return Signature.isWebP(head) && file.bytes.suffix(webp.count).elementsEqual(webp)
    }

    /// The same, where a golden's description counts as a mark too. This may read the whole file.
    package static func isOnGolden(at path: String) -> Bool {
        isOnFile(at: path) || plainFile(at: path).flatMap { PNGNote.note(in: Array($0.bytes)) } != nil
    }

    private static func plainFile(at path: String) -> Blob? {
        Files.isPlain(path) ? try? Blob.map(path) : nil
    }
}

/// A private chunk that carries some compressed bytes along with a picture. It is written last, after the pixels.
package enum PNGNote {
    /// A larger note is taken for damage.
    private static let mostBytes = 32 << 20
    private static let end = PNGChunk.bytes(.end, data: [])

    /// `pieces` are those of `PNG.pieces`, of which the last ends the file.
    package static func adding(_ note: [UInt8], to pieces: [[UInt8]]) -> [[UInt8]] {
        guard note.count <= mostBytes, let compressed = Gzip.file(holding: note) else { return pieces }
        return pieces.dropLast() + [PNGChunk.bytes(.note, data: compressed), end]
    }

    /// Nil if the file has none, or a damaged one.
    package static func note(in file: [UInt8]) -> [UInt8]? {
        guard file.starts(with: Signature.png), let chunk = PNGChunk.all(in: file).first(where: { $0.kind == .note })
        else { return nil }
        let compressed = Array(file[chunk.data])
        guard let size = Gzip.contentSize(of: compressed), size <= mostBytes else { return nil }
        return Gzip.content(of: compressed, size: size)
    }

    /// Whether `rest` of a file starts with a note, where a file without one would have `piece` as its end.
    package static func stands(at rest: ArraySlice<UInt8>, before piece: [UInt8]) -> Bool {
        let prefix = piece == end ? Array(rest.prefix(PNGChunk.prefixSize)) : []
        return prefix.number(at: PNGChunk.fieldSize, size: PNGChunk.fieldSize) == PNGChunk.Kind.note.code
    }

    /// The file without a note that follows its pixels, however damaged that is. Any other file stays as it is.
    package static func removed(from file: [UInt8]) -> [UInt8] {
        guard file.starts(with: Signature.png),
            let pixels = PNGChunk.all(in: file).last(where: { $0.kind == .imageData })
        else { return file }
        let next = pixels.data.upperBound + PNGChunk.fieldSize
        return stands(at: file[next...], before: end) ? file[..<next] + end : file
    }
}
