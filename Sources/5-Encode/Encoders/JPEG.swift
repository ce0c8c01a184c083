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
    package static func encode(
        _ pixmap: Pixmap, isCMYK: Bool = false, quality: Int, dpi: Double, restartRows: Int = 0
    ) throws -> [UInt8] {
        var report = cp_report()
        var file: UnsafeMutablePointer<UInt8>?
        var size = 0
        defer { free(file) }

        let isDone = cp_jpeg_encode(
            pixmap.bytes, UInt32(pixmap.width), UInt32(pixmap.height), isCMYK,
            Int32(clamping: quality), Int32(Int(dpi, within: densities)), Int32(restartRows), &file, &size, &report)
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

/// A file in strips, which cards can share. After a restart marker the coding depends on nothing before it, so the
/// strips between such markers give the pixels that one scan would. Sections are those of ITU-T T.81.
extension JPEG {
    /// The byte after 0xFF (B.1.1.3).
    enum Marker: UInt8 {
        case baselineFrame = 0xC0
        case firstRestart = 0xD0
        case endOfImage = 0xD9
        case startOfScan = 0xDA

        static let size = 2

        var bytes: [UInt8] { [0xFF, rawValue] }
    }

    package struct Strip: Sendable {
        /// That of a file that holds just this strip, up to its coded data.
        fileprivate let header: [UInt8]
        /// The coded data between its restart markers, which are numbered only once its place in a file is known.
        fileprivate let intervals: [[UInt8]]

        package var byteCount: Int { intervals.reduce(header.count) { $0 + $1.count } }
    }

    /// The height of every strip of a picture is a multiple of this, but for the last.
    package static let restartRows: Int = 16
    /// Restart markers count up, and then start again.
    private static let restartMarkerCount = 8
    /// A frame's height follows its marker, its length and its precision (B.2.2).
    private static let heightOffset = 5

    package static func strip(of pixmap: Pixmap, quality: Int, dpi: Double) throws -> Strip {
        let file = try encode(pixmap, quality: quality, dpi: dpi, restartRows: restartRows)
        let start = endOfSegment(at: offset(of: .startOfScan, in: file), in: file)

        // In coded data, 0xFF is followed by a zero unless it starts a marker (B.1.1.5). The last marker ends the file.
        var intervals: [[UInt8]] = []
        var intervalStart = start
        var next = start
        while let index = nextMarkerByte(in: file, from: next) {
            next = index + Marker.size
            guard file[index + 1] != 0 else { continue }
            intervals.append(Array(file[intervalStart..<index]))
            intervalStart = next
        }
        return Strip(header: Array(file[..<start]), intervals: intervals)
    }

    /// `firstIndex(of:)` would take a twentieth of what libjpeg takes.
    private static func nextMarkerByte(in file: [UInt8], from start: Int) -> Int? {
        file.withUnsafeBytes { bytes in
            guard let first = bytes.baseAddress else { return nil }
            return memchr(first + start, 0xFF, bytes.count - start).map { UnsafeRawPointer($0) - first }
        }
    }

    /// The file of a picture that is `height` rows high. Its strips are given from the top down.
    package static func pieces(joining strips: [Strip], height: Int) -> [[UInt8]] {
        guard var header = strips.first?.header else { return [] }
        let place = offset(of: .baselineFrame, in: header) + heightOffset
        header[place] = UInt8(truncatingIfNeeded: height >> UInt8.bitWidth)
        header[place + 1] = UInt8(truncatingIfNeeded: height)

        let body = strips.flatMap(\.intervals).enumerated().flatMap { index, interval -> [[UInt8]] in
            [interval, [0xFF, Marker.firstRestart.rawValue + UInt8(index % restartMarkerCount)]]
        }
        return [header] + body.dropLast() + [Marker.endOfImage.bytes]
    }

    /// `file` is as libjpeg wrote it, with nothing but segments after its first marker.
    private static func offset(of marker: Marker, in file: [UInt8]) -> Int {
        var offset = Marker.size
        while file[offset + 1] != marker.rawValue {
            offset = endOfSegment(at: offset, in: file)
        }
        return offset
    }

    /// A segment is a marker, and a length that counts its own two bytes (B.1.1.4).
    private static func endOfSegment(at offset: Int, in file: [UInt8]) -> Int {
        offset + Marker.size + (file.number(at: offset + Marker.size, size: 2) ?? 0)
    }
}
