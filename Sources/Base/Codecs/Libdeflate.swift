internal import CardPressCDeflate

/// libdeflate, which works on whole buffers. It inflates quickly and can deflate thoroughly.
package enum Libdeflate {
    package static func adler32(of bytes: UnsafeRawPointer, count: Int) -> UInt32 {
        let checksumOfNothing: UInt32 = 1
        return libdeflate_adler32(checksumOfNothing, bytes, count)
    }

    /// The checksum that ends a PNG chunk.
    static func crc32(of bytes: UnsafeBufferPointer<UInt8>) -> Int {
        Int(libdeflate_crc32(0, bytes.baseAddress, bytes.count))
    }

    /// Inflates a zlib stream. False unless it is sound and holds exactly `size` bytes.
    package static func inflate(_ stream: UnsafeRawPointer, count: Int, into out: UnsafeMutableRawPointer, size: Int)
        -> Bool
    {
        guard let decompressor = libdeflate_alloc_decompressor() else { return false }
        defer { libdeflate_free_decompressor(decompressor) }
        return libdeflate_zlib_decompress(decompressor, stream, count, out, size, nil) == LIBDEFLATE_SUCCESS
    }

    /// The most that `count` bytes take as a zlib stream, at any level.
    package static func largestStream(for count: Int) -> Int {
        libdeflate_zlib_compress_bound(nil, count)
    }

    /// One thread's state for deflating.
    package final class Compressor {
        /// How hard it tries, on libdeflate's scale of 1 to 12.
        package enum Level: Int32 {
            case quick = 1
            case usual = 7
            case thorough = 11
        }

        let handle: OpaquePointer

        /// Nil when memory is short.
        package init?(_ level: Level) {
            guard let handle = libdeflate_alloc_compressor(level.rawValue) else { return nil }
            self.handle = handle
        }

        deinit {
            libdeflate_free_compressor(handle)
        }

        /// Writes bare deflate blocks, and returns their size.
        package func deflate(_ bytes: UnsafeRawPointer, count: Int, into out: UnsafeMutableRawPointer, room: Int) -> Int
        {
            libdeflate_deflate_compress(handle, bytes, count, out, room)
        }

        /// Writes a whole zlib stream, and returns its size.
        package func writeStream(_ bytes: UnsafeRawPointer, count: Int, into out: UnsafeMutableRawPointer, room: Int)
            -> Int
        {
            libdeflate_zlib_compress(handle, bytes, count, out, room)
        }
    }
}
