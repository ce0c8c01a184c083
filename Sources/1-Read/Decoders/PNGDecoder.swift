import CardPressCodecs
import CardPressColors
import CardPressPixels
import CardPressSupport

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
            try InflatedPNG.withPieces(of: bytes, header: header, chunks: chunks) { try? decode($0, isVerified: true) }
            ?? bytes.withUnsafeBufferPointer { try decode([$0], isVerified: false) }
        guard managesColor else { return }

        let layout: ColorTransform.Layout = header.colorType.hasColor ? .rgba : .grey
        let space = color.codedSpace ?? (icc.isEmpty ? color.measuredSpace : nil)
        ColorTransform.needed(from: space.map { .rgb($0) } ?? .icc(icc), layout: layout)?.convert(pixmap)
    }

    private static func header(of bytes: [UInt8], chunks: [PNGChunk]) throws(ImageProblem) -> PNGHeader {
        if let header = PNGHeader(of: bytes, chunks: chunks) { return header }
        throw chunks.first?.kind == .apple ? .applePNG : .damaged(.png, detail: "it has no header")
    }
}

/// What a PNG file's chunks say of its colour space, besides an ICC profile, which libpng reads.
///
/// The first of these that a file has counts: cICP, iCCP, sRGB, and cHRM with gAMA (PNG, third edition, 4.3).
private struct PNGColor {
    /// gAMA and cHRM hold their numbers times this, each in four bytes.
    private static let fixedPointOne = 100_000.0
    private static let numberSize = 4
    /// libpng takes no other.
    private static let gammas = 0.01...100
    /// A file whose gamma lies this near to 1 / 2.2, and that has sRGB's primaries, is taken for sRGB.
    private static let sRGBGammas = 0.445...0.465

    /// From cICP. It wins over a profile.
    private(set) var codedSpace: RGBSpace?
    /// From cHRM, for a file with no profile. Nil if its primaries are sRGB's.
    private(set) var measuredSpace: RGBSpace?
    /// For libpng to correct in a file with no profile, when there is no more to do.
    private(set) var loneGamma: Double?

    /// Says nothing, so that samples stay as they are stored.
    init() {}

    /// As libpng does, it passes over a chunk that is damaged, or that comes after the palette or the pixels.
    init(of file: [UInt8], header: PNGHeader, chunks: [PNGChunk]) {
        let early = chunks.prefix { $0.kind != .palette && $0.kind != .imageData }
        func data(of kind: PNGChunk.Kind) -> [UInt8]? {
            early.first { $0.kind == kind && $0.isIntact(in: file) }.map { Array(file[$0.data]) }
        }

        codedSpace = data(of: .codePoints).flatMap(Self.space(fromCodePoints:))
        guard codedSpace == nil, data(of: .sRGB) == nil else { return }

        let gamma = data(of: .gamma).flatMap(Self.gamma(from:))
        let primaries = data(of: .chromaticities).flatMap(Self.primaries(from:))
        if let primaries, !primaries.areSRGB, header.colorType.hasColor {
            measuredSpace = RGBSpace(primaries, transfer: gamma.map { .power(1 / $0) } ?? .sRGB)
        } else if let gamma, !Self.sRGBGammas.contains(gamma) {
            loneGamma = gamma
        }
    }

    /// The four bytes are the primaries, the transfer function, a matrix that must be 0, and 1 for the full range.
    private static func space(fromCodePoints data: [UInt8]) -> RGBSpace? {
        guard data.count == 4, data[2] == 0,
            let primaries = RGBSpace.Primaries.byCode[data[0]],
            let transfer = TransferFunction(code: data[1])
        else { return nil }
        return RGBSpace(primaries, transfer: transfer, isFullRange: data[3] != 0)
    }

    private static func gamma(from data: [UInt8]) -> Double? {
        let numbers = numbers(in: data)
        return numbers.count == 1 && gammas.contains(numbers[0]) ? numbers[0] : nil
    }

    /// The pairs are white, red, green and blue.
    private static func primaries(from data: [UInt8]) -> RGBSpace.Primaries? {
        let numbers = numbers(in: data)
        guard numbers.count == 8, numbers.allSatisfy({ $0 <= 1 }) else { return nil }
        let pairs = stride(from: 0, to: numbers.count, by: 2).map { SIMD2(numbers[$0], numbers[$0 + 1]) }
        return RGBSpace.Primaries(red: pairs[1], green: pairs[2], blue: pairs[3], white: pairs[0])
    }

    private static func numbers(in data: [UInt8]) -> [Double] {
        let offsets = stride(from: 0, to: data.count, by: numberSize)
        return offsets.compactMap { data.number(at: $0, size: numberSize) }.map { Double($0) / fixedPointOne }
    }
}

/// A PNG file with its image data already inflated, and wrapped again as one chunk of stored blocks.
///
/// zlib's inflate is most of libpng's time, and libdeflate's is three times as fast. So libpng is given this in the
/// place of the file. All checksums have been verified, and those of the new chunk are not right, so libpng must skip them.
private enum InflatedPNG {
    typealias Piece = UnsafeBufferPointer<UInt8>

    /// A larger picture is left to libpng, which needs no second copy of it. In bytes.
    private static let largestSize = 96 << 20
    /// A stored block starts with a byte that is 1 if it is the last, a count, and the count's complement
    /// (RFC 1951, 3.2.4).
    private static let storedBlockHeaderSize = 5
    private static let largestStoredBlock = 65535

    /// Calls `body` with the new file, in pieces so that nothing large is copied. They are valid only in the call.
    /// Nil for a file that is odd or very large.
    static func withPieces<Result>(
        of file: [UInt8], header: PNGHeader, chunks: [PNGChunk], _ body: ([Piece]) -> Result?
    ) -> Result? {
        let size = header.filteredRowSize * header.height
        let dataChunks = chunks.drop { $0.kind != .imageData }.prefix { $0.kind == .imageData }
        guard !header.isInterlaced, size <= largestSize,
            let first = dataChunks.first,
            let last = dataChunks.last,
            chunks.allSatisfy({ $0.isIntact(in: file) }),
            let rows = malloc(size + file.count)?.assumingMemoryBound(to: UInt8.self)
        else { return nil }
        defer { free(rows) }
        guard inflate(dataChunks, of: file, into: rows, size: size) else { return nil }

        let blocks = stride(from: 0, to: size, by: largestStoredBlock).map { start in
            Piece(start: rows + start, count: min(size - start, largestStoredBlock))
        }
        return framing(for: blocks, size: size).withUnsafeBufferPointer { framing in
            file.withUnsafeBufferPointer { file in
                // The new chunk stands for all from the start of the first IDAT chunk up to the CRC of the last.
                let before = Piece(rebasing: file[..<first.start])
                let after = Piece(rebasing: file[last.data.upperBound...])
                return body([before] + interleaving(framing, with: blocks) + [after])
            }
        }
    }

    /// All the new bytes but the rows: the start of the chunk and of its stream, each block's header, and the checksum.
    private static func framing(for blocks: [Piece], size: Int) -> [UInt8] {
        let dataSize = Zlib.header.count + blocks.count * storedBlockHeaderSize + size + Zlib.checksumSize
        var framing: [UInt8] = []
        framing.append(bigEndian32: dataSize)
        framing.append(bigEndian32: PNGChunk.Kind.imageData.code)
        framing += Zlib.header
        for (index, block) in blocks.enumerated() {
            let low = UInt8(truncatingIfNeeded: block.count)
            let high = UInt8(truncatingIfNeeded: block.count >> 8)
            framing += [index == blocks.count - 1 ? 1 : 0, low, high, ~low, ~high]
        }
        return framing + repeatElement(0, count: Zlib.checksumSize)
    }

    private static func interleaving(_ framing: Piece, with blocks: [Piece]) -> [Piece] {
        var framingOffset = 0
        func nextFraming(_ count: Int) -> Piece {
            defer { framingOffset += count }
            return Piece(rebasing: framing[framingOffset..<framingOffset + count])
        }

        var pieces = [nextFraming(PNGChunk.prefixSize + Zlib.header.count)]
        for block in blocks {
            pieces += [nextFraming(storedBlockHeaderSize), block]
        }
        return pieces + [nextFraming(Zlib.checksumSize)]
    }

    /// False unless the chunks hold just `size` bytes. `rows` has room for those, and then for the file.
    private static func inflate(
        _ chunks: ArraySlice<PNGChunk>, of file: [UInt8], into rows: UnsafeMutableRawPointer, size: Int
    ) -> Bool {
        // libdeflate needs the stream in one piece, so the chunks' data is joined behind the place for the rows.
        let stream = rows + size
        var streamSize = 0
        for chunk in chunks {
            let place = UnsafeMutableRawBufferPointer(start: stream + streamSize, count: chunk.data.count)
            file[chunk.data].withUnsafeBytes { place.copyMemory(from: $0) }
            streamSize += chunk.data.count
        }
        return Libdeflate.inflate(stream, count: streamSize, into: rows, size: size)
    }
}
