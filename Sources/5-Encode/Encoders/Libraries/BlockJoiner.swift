internal import CardPressCZlib

/// Lets other blocks follow a finished deflate stream. libdeflate can write no other kind, and does not say where its
/// last block starts or ends, so zlib reads the stream to find out.
final class BlockJoiner {
    /// What zlib reports in `data_type`: the unused bits of the last byte that it took, and where it stopped.
    private static let unusedBitsMask: Int32 = 7
    private static let inFinalBlock: Int32 = 64
    private static let betweenBlocks: Int32 = 128
    /// A negative number of window bits asks for bare blocks.
    private static let bareWindowBits: Int32 = -15

    /// zlib keeps a pointer to it, so it must not move.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)

    /// Nil when memory is short.
    init?() {
        stream.initialize(to: z_stream())
        guard inflateInit2_(stream, Self.bareWindowBits, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)) == Z_OK
        else { return nil }
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    /// Makes the last block an ordinary one, adds an empty one that ends on a whole byte, and returns the new size.
    /// `blocks` have 16 bytes to spare. `original` is what they hold, and is overwritten with the same. Nil if zlib fails.
    func open(_ blocks: UnsafeMutablePointer<UInt8>, size: Int, original: UnsafeMutableBufferPointer<UInt8>) -> Int? {
        inflateReset(stream)
        stream.pointee.next_in = blocks
        stream.pointee.avail_in = uInt(size)
        stream.pointee.next_out = original.baseAddress
        stream.pointee.avail_out = uInt(original.count)

        // Both are in bits.
        var lastStart = 0
        var end = 0
        repeat {
            lastStart = end
            guard inflate(stream, Z_BLOCK) == Z_OK, stream.pointee.data_type & Self.betweenBlocks != 0 else {
                return nil
            }
            end = Int(stream.pointee.total_in) * UInt8.bitWidth - Int(stream.pointee.data_type & Self.unusedBitsMask)
        } while stream.pointee.data_type & Self.inFinalBlock == 0

        // A block's first bit says that it is the final one.
        blocks[lastStart / UInt8.bitWidth] &= ~(1 << (lastStart % UInt8.bitWidth))

        let (wholeBytes, bits) = end.quotientAndRemainder(dividingBy: UInt8.bitWidth)
        var writer = BitWriter(to: blocks + wholeBytes)
        writer.write(Int(blocks[wholeBytes]) & (1 << bits - 1), bits: bits)
        writer.writeEmptyStoredBlock()
        return writer.next - UnsafeMutableRawPointer(blocks)
    }
}
