internal import CardPressCDeflate
import CardPressSupport

/// libdeflate, which works on whole buffers. It inflates quickly and can deflate thoroughly.
package enum Libdeflate {
    package static let adler32OfNothing: UInt32 = 1

    /// `earlier` is that of the bytes before these.
    package static func adler32(of bytes: UnsafeRawPointer, count: Int, after earlier: UInt32 = adler32OfNothing)
        -> UInt32
    {
        libdeflate_adler32(earlier, bytes, count)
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

        fileprivate let handle: OpaquePointer

        /// Nil when memory is short.
        package init?(_ level: Level) {
            guard let handle = libdeflate_alloc_compressor(level.rawValue) else { return nil }
            self.handle = handle
        }

        deinit {
            libdeflate_free_compressor(handle)
        }

        /// Writes bare deflate blocks, and returns their size.
        package func deflate(_ bytes: UnsafeRawPointer, count: Int, into out: UnsafeMutableRawPointer, capacity: Int)
            -> Int
        {
            libdeflate_deflate_compress(handle, bytes, count, out, capacity)
        }

        /// Writes a whole zlib stream, and returns its size.
        package func writeStream(
            _ bytes: UnsafeRawPointer, count: Int, into out: UnsafeMutableRawPointer, capacity: Int
        )
            -> Int
        {
            libdeflate_zlib_compress(handle, bytes, count, out, capacity)
        }
    }
}

/// The gzip format (RFC 1952), in which `.svgz` files and a PNG file's note are stored.
package enum Gzip {
    private static let signature: [UInt8] = [0x1F, 0x8B]
    /// The file ends in the size of its content.
    private static let sizeFieldBytes = 4

    /// Nil when memory is short.
    package static func file(holding content: [UInt8]) -> [UInt8]? {
        guard let compressor = Libdeflate.Compressor(.quick) else { return nil }
        let capacity = libdeflate_gzip_compress_bound(nil, content.count)
        return Array(unsafeUninitializedCapacity: capacity) { file, count in
            count = libdeflate_gzip_compress(compressor.handle, content, content.count, file.baseAddress, capacity)
            withExtendedLifetime(compressor) {}
        }
    }

    /// How many bytes the file says that it holds. Nil if it is no gzip file.
    package static func contentSize(of file: [UInt8]) -> Int? {
        guard file.starts(with: signature) else { return nil }
        return file.number(at: file.count - sizeFieldBytes, size: sizeFieldBytes, order: .littleEndian)
    }

    /// Nil if the file is damaged, or holds another number of bytes than `size`.
    package static func content(of file: [UInt8], size: Int) -> [UInt8]? {
        guard let decompressor = libdeflate_alloc_decompressor() else { return nil }
        defer { libdeflate_free_decompressor(decompressor) }
        var content = [UInt8](repeating: 0, count: size)
        let result = libdeflate_gzip_decompress(decompressor, file, file.count, &content, size, nil)
        return result == LIBDEFLATE_SUCCESS ? content : nil
    }
}

/// The wrapping that makes deflate blocks a zlib stream: a header before them and a checksum after (RFC 1950, 2.2).
package enum Zlib {
    /// Says that the data is deflated with a window of 32 KB, by the fastest method and with no dictionary.
    package static let header: [UInt8] = [0x78, 0x01]
    /// In bytes.
    package static let checksumSize: Int = 4

    /// For many small streams, pass one `compressor` each time.
    package static func stream(of bytes: [UInt8], with compressor: Libdeflate.Compressor? = .init(.usual)) throws
        -> [UInt8]
    {
        guard let compressor else {
            throw Failure(.limitExceeded, "there is not enough memory to compress the file", hint: "use fewer jobs")
        }
        let capacity = Libdeflate.largestStream(for: bytes.count)
        return Array(unsafeUninitializedCapacity: capacity) { stream, count in
            count = libdeflate_zlib_compress(compressor.handle, bytes, bytes.count, stream.baseAddress, capacity)
            withExtendedLifetime(compressor) {}
        }
    }
}
