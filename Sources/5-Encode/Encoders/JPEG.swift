internal import CardPressCCodecShims
import CardPressPixels
import CardPressSupport

/// Writes JPEG through libjpeg-turbo.
package enum JPEG {
    /// The JFIF header holds the dots per inch in 16 bits.
    private static let densities = 1...Int(UInt16.max)
    private static let lackOfMemory = Failure(
        .limitExceeded, "the picture is too large for the memory there is", hint: "scale it down")

    /// The file for `pixmap`, which is opaque or holds four inks. `quality` is from 1 to 100.
    package static func encode(_ pixmap: Pixmap, isCMYK: Bool = false, quality: Int, dpi: Double) throws -> [UInt8] {
        var report = cp_report()
        var file: UnsafeMutablePointer<UInt8>?
        var size = 0
        defer { free(file) }

        let isDone = cp_jpeg_encode(
            pixmap.bytes, UInt32(pixmap.width), UInt32(pixmap.height), isCMYK,
            Int32(clamping: quality), Int32(Int(dpi, within: densities)), &file, &size, &report)
        // No canvas has a side that is too long for JPEG, so only memory can be short.
        guard isDone else { throw lackOfMemory }
        return PictureMark.adding(toJPEG: Array(UnsafeBufferPointer(start: file, count: size)))
    }

    /// Puts into the pixmap the inks that a reader finds in the file that was made of it.
    package static func decodeInks(of file: [UInt8], into pixmap: Pixmap) throws {
        var report = cp_report()
        let isDone = file.withUnsafeBufferPointer { bytes in
            let piece = cp_piece(bytes: bytes.baseAddress, count: bytes.count)
            return cp_jpeg_decode(piece, 1, pixmap.bytes, UInt32(pixmap.width), UInt32(pixmap.height), &report)
        }
        guard isDone else { throw lackOfMemory }
    }
}
