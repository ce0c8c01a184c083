internal import CardPressCDeflate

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
}
