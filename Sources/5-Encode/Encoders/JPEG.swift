internal import CardPressCCodecShims
import CardPressPixels
import CardPressSupport

/// Writes JPEG through libjpeg-turbo.
package enum JPEG {
    /// The JFIF header holds the dots per inch in 16 bits.
    private static let densities = 1...Int(UInt16.max)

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
        guard isDone else {
            throw Failure(.limitExceeded, "the picture is too large for the memory there is", hint: "scale it down")
        }
        return PictureMark.adding(toJPEG: Array(UnsafeBufferPointer(start: file, count: size)))
    }
}
