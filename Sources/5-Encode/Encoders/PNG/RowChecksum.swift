internal import CardPressCKernels
import CardPressCodecs
import CardPressPixels

/// The Adler-32 checksum (RFC 1950, 2.2) of rows with no filter. It is worked out from the pixels, since the matcher has no
/// other need of the rows as a file holds them.
struct RowChecksum {
    private static let modulus: UInt64 = 65_521

    private(set) var value = Libdeflate.adler32OfNothing

    /// The row is no wider than `RowCutter.widest`.
    mutating func add(_ row: PixelPointer, of header: PNGHeader, vectors: Vectors) {
        let width = header.width
        let hasAlpha = header.colorType.hasAlpha
        var sums = cp_adler_sums(of_bytes: UInt64(value & 0xFFFF), of_sums: UInt64(value >> 16))
        func add(_ byte: UInt32) {
            sums.of_bytes &+= UInt64(byte)
            sums.of_sums &+= sums.of_bytes
        }

        add(UInt32(PNGFilter.none.rawValue))
        if !hasAlpha {
            let done = vectors == .none ? 0 : cp_add_to_adler(&sums, row, width)
            for pixel in UnsafeBufferPointer(start: row + done, count: width - done) {
                add(pixel.redChannel)
                add(pixel.greenChannel)
                add(pixel.blueChannel)
            }
        }
        value = UInt32(sums.of_sums % Self.modulus) << 16 | UInt32(sums.of_bytes % Self.modulus)
        if hasAlpha { value = Libdeflate.adler32(of: row, count: width * Pixmap.bytesPerPixel, after: value) }
    }
}
