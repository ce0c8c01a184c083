import CardPressDecoders
import CardPressEncoders
import CardPressFormats
import CardPressModel
import CardPressPixels
import CardPressSupport

/// Pixels in sRGB with straight alpha.
public struct Bitmap: Sendable, Equatable {
    /// The most pixels that an image file may have.
    public static let mostPixels: Int = Limit.imagePixels
    package static let bytesPerPixel: Int = 4
    private static let screenDPI = 72.0

    /// In pixels.
    public let width: Int
    /// In pixels.
    public let height: Int
    /// Red, green, blue and alpha for each pixel, row by row from the top.
    public let rgba: [UInt8]

    /// Makes a bitmap from four bytes for each pixel. It throws `CardError` if there is another number of them.
    public init(width: Int, height: Int, rgba bytes: some Sequence<UInt8>) throws {
        let rgba = Array(bytes)
        let sides = 1...Limit.imagePixels
        guard sides.contains(width), sides.contains(height), rgba.count == width * height * Self.bytesPerPixel else {
            throw CardError(
                .invalidValue, "\(rgba.count.counted("byte")) cannot be \(width) × \(height) pixels",
                hint: "give red, green, blue and alpha for each pixel, with nothing between the rows")
        }
        self.init(width: width, height: height, fittingRGBA: rgba)
    }

    /// Reads a PNG, JPEG, WebP, HEIC or AVIF file at 8 bits, with no EXIF orientation applied. A PNG's samples are as
    /// they are stored, and the others are converted to sRGB. It throws `CardError`.
    public init(file bytes: some Sequence<UInt8>) throws {
        self = try CardError.wrapping { try Bitmap(file: Array(bytes), name: "the picture") }
    }

    package init(width: Int, height: Int, fittingRGBA rgba: [UInt8]) {
        self.width = width
        self.height = height
        self.rgba = rgba
    }

    /// Takes over a pixmap, whose pixels are changed.
    init(consuming pixmap: Pixmap) {
        if !pixmap.isOpaque { Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count) }
        self.init(width: pixmap.width, height: pixmap.height, fittingRGBA: pixmap.copyOfBytes())
    }

    /// `name` is what messages call the file. With `asShown`, it is upright and in sRGB whatever its format.
    package init(file bytes: [UInt8], name: String, asShown: Bool = false) throws {
        do {
            let file = try ImageFile.probe(bytes)
            if asShown {
                let shown = try file.shownPixels(bytes)
                self.init(width: shown.width, height: shown.height, fittingRGBA: shown.copyOfBytes())
            } else {
                self.init(width: file.width, height: file.height, fittingRGBA: try file.samples(bytes))
            }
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

    /// As a PNG file in pieces, with an alpha channel only if some pixel needs it.
    package func pngPieces() throws -> [[UInt8]] {
        let hasAlpha = stride(from: Self.bytesPerPixel - 1, to: rgba.count, by: Self.bytesPerPixel).contains {
            rgba[$0] != .max
        }
        let rowBytes = width * Self.bytesPerPixel
        let png = PNG(width: width, height: height, channels: hasAlpha ? .premultiplied : .opaque) { y, pixels in
            rgba[(y * rowBytes)...].prefix(rowBytes).withUnsafeBytes { row in
                UnsafeMutableRawBufferPointer(start: pixels, count: row.count).copyMemory(from: row)
            }
            if hasAlpha { Pixmap.premultiply(pixels, count: width) }
        }
        return png.pieces(dpi: Self.screenDPI)
    }
}

extension ImageSource {
    /// An image in memory that shows those pixels. It throws `CardError` if memory is short.
    public init(_ bitmap: Bitmap) throws {
        self = .bytes(try CardError.wrapping { try bitmap.pngPieces().flatMap { $0 } })
    }
}
