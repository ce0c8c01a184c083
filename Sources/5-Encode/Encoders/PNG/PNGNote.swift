import CardPressCodecs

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
