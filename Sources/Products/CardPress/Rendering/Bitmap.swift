import CardFormats
import ImageCodecs
import Pixels
import Raster
import Support

/// Pixels in sRGB with straight alpha.
public struct Bitmap: Sendable, Equatable {
    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// Red, green, blue and alpha for each pixel, row by row from the top.
    public let rgba: [UInt8]

    package init(width: Int, height: Int, rgba: [UInt8]) {
        (self.width, self.height, self.rgba) = (width, height, rgba)
    }

    /// Takes over a pixmap, whose pixels are changed.
    init(consuming pixmap: Pixmap) {
        if !pixmap.isOpaque { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        let rgba = withExtendedLifetime(pixmap) {
            Array(UnsafeBufferPointer(start: pixmap.bytes, count: pixmap.count * 4))
        }
        self.init(width: pixmap.width, height: pixmap.height, rgba: rgba)
    }

    /// The samples of an image file as they are stored, at 8 bits.
    package init(file bytes: [UInt8], name: String) throws {
        do {
            let file = try ImageFile.probe(bytes)
            self.init(width: file.width, height: file.height, rgba: try file.samples(bytes))
        } catch let problem as ImageProblem {
            throw problem.failure(subject: name)
        } catch {
            let failure = Failure(error)
            throw Failure("\(name) \(failure.cause)", hint: failure.hint)
        }
    }

    /// The pixel in column `x` and row `y`, which must lie inside.
    public subscript(x: Int, y: Int) -> SIMD4<UInt8> {
        precondition((0..<width).contains(x) && (0..<height).contains(y), "the pixel lies outside the bitmap")
        let start = (y * width + x) * 4
        return SIMD4(rgba[start], rgba[start + 1], rgba[start + 2], rgba[start + 3])
    }

    /// As a PNG file. The pixels must be opaque.
    package func opaquePNG() throws -> [[UInt8]] {
        let encoder = StripEncoder()
        let strips = try stride(from: 0, to: height, by: 64).map { top in
            let rows = min(64, height - top)
            return try encoder.encode(width: width, height: rows, alpha: false, isDetailed: false) { out in
                rgba[(top * width * 4)..<((top + rows) * width * 4)].withUnsafeBytes {
                    UnsafeMutableRawBufferPointer(start: out, count: $0.count).copyMemory(from: $0)
                }
            }
        }
        return PNG(width: width, height: height, hasAlpha: false, strips: strips).pieces(dpi: 72)
    }
}
