internal import CardPressCCodecShims
import CardPressCodecs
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
        try encode(pixmap, columns: 0..<pixmap.width, isCMYK: isCMYK, quality: quality, dpi: dpi, restartUnits: 0)
    }

    static func encode(
        _ pixmap: Pixmap, columns: Range<Int>, isCMYK: Bool, quality: Int, dpi: Double, restartUnits: Int
    ) throws -> [UInt8] {
        var report = cp_report()
        var file: UnsafeMutablePointer<UInt8>?
        var size = 0
        defer { free(file) }

        let rows = cp_rows(
            pixels: pixmap.bytes + columns.lowerBound * Pixmap.bytesPerPixel, width: UInt32(columns.count),
            height: UInt32(pixmap.height), stride: pixmap.width, is_cmyk: isCMYK)
        let isDone = cp_jpeg_encode(
            rows, Int32(clamping: quality), Int32(Int(dpi, within: densities)), Int32(restartUnits), &file, &size,
            &report)
        // No canvas has a side that is too long for JPEG, so only memory can be short.
        guard isDone else { throw lackOfMemory }
        var bytes = Array(UnsafeBufferPointer(start: file, count: size))
        bytes.insert(contentsOf: PictureMark.jpeg, at: offset(of: .startOfScan, in: bytes))
        return bytes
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

/// The parts of a file. Sections are those of ITU-T T.81.
extension JPEG {
    /// The byte after the `opening` (B.1.1.3).
    enum Marker: UInt8 {
        case baselineFrame = 0xC0
        case firstRestart = 0xD0
        case endOfImage = 0xD9
        case startOfScan = 0xDA

        static let opening: UInt8 = 0xFF
        static let size = 2

        var bytes: [UInt8] { [Self.opening, rawValue] }
    }

    /// `file` is as libjpeg wrote it, with nothing but segments after its first marker.
    static func offset(of marker: Marker, in file: [UInt8]) -> Int {
        var offset = Marker.size
        while file[offset + 1] != marker.rawValue {
            offset = endOfSegment(at: offset, in: file)
        }
        return offset
    }

    /// A segment is a marker, and a length that counts its own two bytes (B.1.1.4).
    static func endOfSegment(at offset: Int, in file: [UInt8]) -> Int {
        offset + Marker.size + (file.number(at: offset + Marker.size, size: 2) ?? 0)
    }
}
