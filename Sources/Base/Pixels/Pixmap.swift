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
    package var byteCount: Int { count * Self.bytesPerPixel }

    /// The same memory as red, green, blue and alpha bytes.
    package var bytes: UnsafeMutablePointer<UInt8> {
        UnsafeMutableRawPointer(pixels).assumingMemoryBound(to: UInt8.self)
    }

    package func copyOfBytes() -> [UInt8] {
        withExtendedLifetime(self) {
            Array(UnsafeBufferPointer(start: bytes, count: byteCount))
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

extension Pixmap {
    package static func areOpaque(_ pixels: PixelPointer, count: Int) -> Bool {
        // A loop with no early way out can be vectorized.
        var commonBits = Pixel.max
        for index in 0..<count {
            commonBits &= pixels[index]
        }
        return commonBits.isOpaque
    }

    /// Turns what a decoder wrote, with straight alpha, into proper pixels, and sets `isOpaque`.
    package func premultiply() {
        isOpaque = Self.areOpaque(pixels, count: count)
        if !isOpaque { Self.premultiply(pixels, count: count) }
    }

    package static func premultiply(_ pixels: PixelPointer, count: Int) {
        for index in 0..<count {
            let straight = pixels[index]
            pixels[index] = (straight | .opaqueBlack).scaled(by: straight.alphaChannel)
        }
    }

    /// Rewrites pixels with straight alpha, as files hold them.
    package static func unpremultiply(_ pixels: PixelPointer, count: Int) {
        for index in 0..<count {
            let pixel = pixels[index]
            guard !pixel.isOpaque, pixel != 0 else { continue }

            let divisor = max(1, pixel.alphaChannel)
            func straight(_ channel: UInt32) -> UInt32 {
                min(255, (channel * 255 + divisor / 2) / divisor)
            }
            pixels[index] = Pixel(
                red: straight(pixel.redChannel),
                green: straight(pixel.greenChannel),
                blue: straight(pixel.blueChannel),
                alpha: pixel.alphaChannel)
        }
    }
}

/// Copies that move whole pixels, and so lose nothing.
extension Pixmap {
    /// A larger picture that has this one at `corner`, and its mirror images all around.
    package func mirrored(toFill canvas: PixelRect, from corner: (x: Int, y: Int)) throws -> Pixmap {
        let columns = canvas.columns.map { Self.reflect($0 - corner.x, into: width) }
        return try rearranged(width: canvas.columns.count, height: canvas.rows.count) { x, y in
            (columns[x], Self.reflect(y - corner.y, into: height))
        }
    }

    /// Turned clockwise by that many quarters of a turn, from 1 to 3.
    package func turned(quarters: Int) throws -> Pixmap {
        let right = width - 1
        let bottom = height - 1
        return switch quarters {
        case 1: try rearranged(width: height, height: width) { x, y in (y, bottom - x) }
        case 2: try rearranged(width: width, height: height) { x, y in (right - x, bottom - y) }
        default: try rearranged(width: height, height: width) { x, y in (right - y, x) }
        }
    }

    /// `source` says which of these pixels each new one is.
    package func rearranged(width: Int, height: Int, source: (Int, Int) -> (x: Int, y: Int)) throws -> Pixmap {
        let result = try Pixmap(width: width, height: height)
        result.isOpaque = isOpaque
        for y in 0..<height {
            let out = result.row(y)
            for x in 0..<width {
                let place = source(x, y)
                out[x] = row(place.y)[place.x]
            }
        }
        return result
    }

    /// The mirror stands on the edge, so the pixel just outside is the one just inside.
    private static func reflect(_ place: Int, into count: Int) -> Int {
        let period = 2 * count
        let folded = (place % period + period) % period
        return folded < count ? folded : period - 1 - folded
    }
}
