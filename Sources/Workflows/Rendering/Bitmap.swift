import ImageCodecs
import Pixels
import Support

/// Pixels in sRGB with straight alpha.
public struct Bitmap: Sendable, Equatable {
    package static let bytesPerPixel: Int = 4
    private static let encodedStripHeight = 64
    private static let screenDPI = 72.0

    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// Red, green, blue and alpha for each pixel, row by row from the top.
    public let rgba: [UInt8]

    package init(width: Int, height: Int, rgba: [UInt8]) {
        self.width = width
        self.height = height
        self.rgba = rgba
    }

    /// Takes over a pixmap, whose pixels are changed.
    init(consuming pixmap: Pixmap) {
        if !pixmap.isOpaque { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        self.init(width: pixmap.width, height: pixmap.height, rgba: pixmap.copyOfBytes())
    }

    /// The samples of an image file as they are stored, at 8 bits. `name` is what messages call it.
    package init(file bytes: [UInt8], name: String) throws {
        do {
            let file = try ImageFile.probe(bytes)
            self.init(width: file.width, height: file.height, rgba: try file.samples(bytes))
        } catch {
            throw Failure(error, ofImage: name)
        }
    }

    /// The pixel in column `x` and row `y`, which must lie inside.
    public subscript(x: Int, y: Int) -> SIMD4<UInt8> {
        precondition((0..<width).contains(x) && (0..<height).contains(y), "the pixel lies outside the bitmap")
        let start = (y * width + x) * Self.bytesPerPixel
        return SIMD4(rgba[start], rgba[start + 1], rgba[start + 2], rgba[start + 3])
    }

    /// As a PNG file in pieces. The pixels must be opaque.
    package func opaquePNG() throws -> [[UInt8]] {
        let encoder = StripEncoder()
        let rowBytes = width * Self.bytesPerPixel
        let strips = try stride(from: 0, to: height, by: Self.encodedStripHeight).map { top in
            let bottom = min(height, top + Self.encodedStripHeight)
            return try encoder.encode(width: width, height: bottom - top, alpha: false, isDetailed: false) { pixels in
                rgba[top * rowBytes..<bottom * rowBytes].withUnsafeBytes { rows in
                    UnsafeMutableRawBufferPointer(start: pixels, count: rows.count).copyMemory(from: rows)
                }
            }
        }
        return PNG(width: width, height: height, hasAlpha: false, strips: strips).pieces(dpi: Self.screenDPI)
    }
}
