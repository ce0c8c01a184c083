import CardPressCodecs
import CardPressColors
import CardPressPixels

/// Reads PNG through libpng.
enum PNGDecoder {
    /// Whether a file without the signature has its letters, or the header's, where a PNG has them.
    static func resemblesPNG(_ bytes: [UInt8]) -> Bool {
        let firstChunkType = bytes.number(at: Signature.png.count + PNGChunk.fieldSize, size: PNGChunk.fieldSize)
        return bytes.has("PNG", at: 1) || firstChunkType == PNGChunk.Kind.header.code
    }

    static func probe(_ bytes: [UInt8]) throws(ImageProblem) -> ImageFile {
        let chunks = PNGChunk.all(in: bytes)
        let header = try header(of: bytes, chunks: chunks)
        let hasTransparency = header.colorType.hasAlpha || chunks.contains { $0.kind == .transparency }
        let exif = chunks.first { $0.kind == .exif }
        return ImageFile(
            format: .png,
            width: header.width,
            height: header.height,
            isOpaque: !hasTransparency,
            orientation: Orientation(exif: exif.map { Array(bytes[$0.data]) } ?? []))
    }

    /// The data of the chunks that name its colour space. It is empty for plain sRGB.
    static func colorChunks(in bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        guard bytes.starts(with: Signature.png) else { return [] }
        let kinds: [PNGChunk.Kind] = [.codePoints, .profile, .sRGB, .chromaticities, .gamma]
        let chunks = PNGChunk.all(in: bytes).filter { kinds.contains($0.kind) }
        return chunks.allSatisfy { $0.kind == .sRGB } ? [] : chunks.map { bytes[$0.data] }
    }

    /// `bytes` have been probed, so their size is within the limit.
    static func decode(_ bytes: [UInt8], into pixmap: Pixmap, managesColor: Bool) throws {
        let chunks = PNGChunk.all(in: bytes)
        let header = try header(of: bytes, chunks: chunks)
        let color = managesColor ? PNGColor(of: bytes, header: header, chunks: chunks) : PNGColor()

        func decode(_ pieces: [InflatedPNG.Piece], isVerified: Bool) throws -> [UInt8] {
            try CodecShims.decodePNG(pieces, isVerified: isVerified, gamma: color.loneGamma, into: pixmap)
        }

        // If the quick way fails, libpng reads the file as it is, and says what is wrong with it.
        let icc =
            try InflatedPNG(bytes, header: header, chunks: chunks)?.withPieces { try? decode($0, isVerified: true) }
            ?? bytes.withUnsafeBufferPointer { try decode([$0], isVerified: false) }
        guard managesColor else { return }

        let layout: ColorProfile.Layout = header.colorType.hasColor ? .rgba : .grey
        let space = color.codedSpace ?? (icc.isEmpty ? color.measuredSpace : nil)
        ColorProfile(space.map { .rgb($0) } ?? .icc(icc), layout: layout)?.convert(pixmap)
    }

    private static func header(of bytes: [UInt8], chunks: [PNGChunk]) throws(ImageProblem) -> PNGHeader {
        if let header = PNGHeader(of: bytes, chunks: chunks) { return header }
        throw chunks.first?.kind == .apple ? .applePNG : .damaged(.png, detail: "it has no header")
    }
}
