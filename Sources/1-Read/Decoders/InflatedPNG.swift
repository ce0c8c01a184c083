import CardPressCodecs
import CardPressSupport

/// A PNG file with its image data already inflated, and wrapped again as one chunk of stored blocks.
///
/// zlib's inflate is most of libpng's time, and libdeflate's is three times as fast. So libpng is given this in the
/// place of the file. All checksums have been verified, and those of the new chunk are not right, so libpng must skip them.
final class InflatedPNG {
    typealias Piece = UnsafeBufferPointer<UInt8>

    /// A larger picture is left to libpng, which needs no second copy of it. In bytes.
    private static let largestSize = 96 << 20
    /// A stored block starts with a byte that is 1 if it is the last, a count, and the count's complement
    /// (RFC 1951, 3.2.4).
    private static let storedBlockHeaderSize = 5
    private static let largestStoredBlock = 65535

    private let file: [UInt8]
    /// The part of the file that is replaced: from the start of the first IDAT chunk up to the CRC of the last.
    private let replaced: Range<Int>
    /// The filtered rows, in memory that this object owns.
    private let rows: UnsafeMutablePointer<UInt8>
    private let size: Int

    /// Nil for anything odd or very large.
    init?(_ file: [UInt8], header: PNGHeader, chunks: [PNGChunk]) {
        let size = header.filteredRowSize * header.height
        let dataChunks = chunks.drop { $0.kind != .imageData }.prefix { $0.kind == .imageData }
        guard !header.isInterlaced, size <= Self.largestSize,
            let first = dataChunks.first,
            let last = dataChunks.last,
            chunks.allSatisfy({ $0.isIntact(in: file) }),
            let rows = Self.inflate(dataChunks, of: file, size: size)
        else { return nil }

        self.file = file
        self.replaced = first.start..<last.data.upperBound
        self.rows = rows
        self.size = size
    }

    deinit {
        free(rows)
    }

    /// Calls `body` with the new file, in pieces so that nothing large is copied. They are valid only in the call.
    func withPieces<Result>(_ body: ([Piece]) -> Result) -> Result {
        let blocks = stride(from: 0, to: size, by: Self.largestStoredBlock).map { start in
            start..<min(size, start + Self.largestStoredBlock)
        }
        defer { withExtendedLifetime(self) {} }
        return framing(for: blocks).withUnsafeBufferPointer { framing in
            file.withUnsafeBufferPointer { file in
                body(pieces(file: file, framing: framing, blocks: blocks))
            }
        }
    }

    /// All the new bytes but the rows: the start of the chunk and of its stream, each block's header, and the checksum.
    private func framing(for blocks: [Range<Int>]) -> [UInt8] {
        let dataSize = Zlib.header.count + blocks.count * Self.storedBlockHeaderSize + size + Zlib.checksumSize
        var framing: [UInt8] = []
        framing.append(bigEndian32: dataSize)
        framing.append(bigEndian32: PNGChunk.Kind.imageData.code)
        framing += Zlib.header
        for block in blocks {
            let low = UInt8(truncatingIfNeeded: block.count)
            let high = UInt8(truncatingIfNeeded: block.count >> 8)
            framing += [block.upperBound == size ? 1 : 0, low, high, ~low, ~high]
        }
        return framing + repeatElement(0, count: Zlib.checksumSize)
    }

    private func pieces(file: Piece, framing: Piece, blocks: [Range<Int>]) -> [Piece] {
        var framingOffset = 0
        func nextFraming(_ count: Int) -> Piece {
            defer { framingOffset += count }
            return Piece(rebasing: framing[framingOffset..<framingOffset + count])
        }

        var pieces = [Piece(rebasing: file[..<replaced.lowerBound])]
        pieces.append(nextFraming(PNGChunk.prefixSize + Zlib.header.count))
        for block in blocks {
            pieces.append(nextFraming(Self.storedBlockHeaderSize))
            pieces.append(Piece(start: rows + block.lowerBound, count: block.count))
        }
        pieces.append(nextFraming(Zlib.checksumSize))
        pieces.append(Piece(rebasing: file[replaced.upperBound...]))
        return pieces
    }

    /// The `size` bytes that the chunks hold, in memory for the caller to free. Nil if they hold anything else.
    private static func inflate(
        _ chunks: ArraySlice<PNGChunk>, of file: [UInt8], size: Int
    ) -> UnsafeMutablePointer<UInt8>? {
        guard let memory = malloc(size + file.count) else { return nil }

        // libdeflate needs the stream in one piece, so the chunks' data is joined behind the place for the rows.
        let stream = memory + size
        var streamSize = 0
        for chunk in chunks {
            let place = UnsafeMutableRawBufferPointer(start: stream + streamSize, count: chunk.data.count)
            file[chunk.data].withUnsafeBytes { place.copyMemory(from: $0) }
            streamSize += chunk.data.count
        }

        guard Libdeflate.inflate(stream, count: streamSize, into: memory, size: size) else {
            free(memory)
            return nil
        }
        return memory.assumingMemoryBound(to: UInt8.self)
    }
}
