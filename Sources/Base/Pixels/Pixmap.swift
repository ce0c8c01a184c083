import CardPressGeometry
import CardPressSupport

/// A block of pixels, row after row with no gaps. It is filled by its maker and only read after that.
package final class Pixmap: @unchecked Sendable {
    package static let bytesPerPixel: Int = 4

    /// Spare pixels at both ends, for kernels that read a neighbour.
    private static let slack = 16

    package let width: Int
    package let height: Int
    package let pixels: PixelPointer
    /// False when some pixel may be transparent.
    package var isOpaque: Bool = false

    /// The content is undefined.
    package init(width: Int, height: Int) throws {
        // Swift's own allocation would trap where this can fail.
        guard let memory = malloc((width * height + 2 * Self.slack) * Self.bytesPerPixel) else {
            throw Failure(
                .limitExceeded, "there is not enough memory for \(width) × \(height) pixels",
                hint: "use smaller images or fewer jobs")
        }
        self.width = width
        self.height = height
        pixels = memory.assumingMemoryBound(to: Pixel.self) + Self.slack
    }

    deinit {
        free(pixels - Self.slack)
    }

    /// The number of pixels.
    package var count: Int { width * height }

    /// The same memory as red, green, blue and alpha bytes.
    package var bytes: UnsafeMutablePointer<UInt8> {
        UnsafeMutableRawPointer(pixels).assumingMemoryBound(to: UInt8.self)
    }

    package func copyOfBytes() -> [UInt8] {
        withExtendedLifetime(self) {
            Array(UnsafeBufferPointer(start: bytes, count: count * Self.bytesPerPixel))
        }
    }

    package func row(_ y: Int) -> PixelPointer {
        pixels + y * width
    }

    /// A copy of a part that lies within it.
    package func cropped(to window: PixelRect) throws -> Pixmap {
        let part = try Pixmap(width: window.columns.count, height: window.rows.count)
        for (y, sourceY) in window.rows.enumerated() {
            part.row(y).update(from: row(sourceY) + window.columns.lowerBound, count: part.width)
        }
        part.isOpaque = isOpaque
        return part
    }
}
