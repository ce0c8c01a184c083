import Support

/// Premultiplied sRGB, red in the low byte and alpha in the high one.
@usableFromInline package typealias Pixel = UInt32
package typealias PixelPointer = UnsafeMutablePointer<Pixel>

extension Pixel {
    /// From straight red, green, blue and alpha in 0...1.
    package init(straight parts: SIMD4<Double>) {
        let alpha = parts.w.clamped(0, 1)
        let byte = { (part: Double) in Pixel(part.clamped(0, 1) * alpha * 255 + 0.5) }
        self = byte(parts.x) | byte(parts.y) << 8 | byte(parts.z) << 16 | byte(1) << 24
    }

    package var isOpaque: Bool { self >= 0xFF00_0000 }

    /// Every channel times `amount` over 255, rounded.
    @inlinable @inline(__always)
    package func scaled(by amount: UInt32) -> Pixel {
        let even = (self & 0x00FF_00FF) &* amount &+ 0x0080_0080
        let odd = (self &>> 8 & 0x00FF_00FF) &* amount &+ 0x0080_0080
        return (even &+ (even &>> 8 & 0x00FF_00FF)) &>> 8 & 0x00FF_00FF | (odd &+ (odd &>> 8 & 0x00FF_00FF))
            & 0xFF00_FF00
    }
}

/// A block of pixels. It is filled by its maker and only read after that.
package final class Pixmap: @unchecked Sendable {
    package let width: Int
    package let height: Int
    package let pixels: PixelPointer
    package var isOpaque: Bool = false
    /// Spare pixels at both ends, for kernels that read a neighbour.
    private static let slack = 16

    /// The content is undefined.
    package init(width: Int, height: Int) throws {
        guard let memory = malloc((width * height + 2 * Self.slack) * 4) else {
            throw Failure(
                "there is not enough memory for \(width) × \(height) pixels", hint: "use smaller images or fewer jobs")
        }
        (self.width, self.height) = (width, height)
        pixels = memory.assumingMemoryBound(to: Pixel.self) + Self.slack
    }

    deinit { free(pixels - Self.slack) }

    package var count: Int { width * height }
    package var bytes: UnsafeMutablePointer<UInt8> {
        UnsafeMutableRawPointer(pixels).assumingMemoryBound(to: UInt8.self)
    }

    package func row(_ y: Int) -> PixelPointer { pixels + y * width }

    /// Turns what a decoder wrote, with straight alpha, into proper pixels.
    package func premultiply() {
        isOpaque = Self.areOpaque(pixels, count: count)
        guard !isOpaque else { return }
        let pixels = pixels
        for index in 0..<count { pixels[index] = (pixels[index] | 0xFF00_0000).scaled(by: pixels[index] &>> 24) }
    }

    package static func areOpaque(_ pixels: PixelPointer, count: Int) -> Bool {
        var all = Pixel.max
        for index in 0..<count { all &= pixels[index] }
        return all.isOpaque
    }

    /// Rewrites pixels with straight alpha, as files hold them.
    package static func unpremultiply(_ pixels: PixelPointer, count: Int) {
        for index in 0..<count where !pixels[index].isOpaque && pixels[index] != 0 {
            let (pixel, alpha) = (pixels[index], Swift.max(1, pixels[index] >> 24))
            let part = { (shift: UInt32) in Swift.min(255, ((pixel >> shift & 255) * 255 + alpha / 2) / alpha) << shift
            }
            pixels[index] = part(0) | part(8) | part(16) | pixel & 0xFF00_0000
        }
    }
}
