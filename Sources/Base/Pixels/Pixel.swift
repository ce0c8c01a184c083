import CardPressSupport

/// Premultiplied sRGB, red in the low byte and alpha in the high one.
@usableFromInline package typealias Pixel = UInt32

/// The first of a run of pixels, such as a row.
package typealias PixelPointer = UnsafeMutablePointer<Pixel>

extension Pixel {
    /// It is also the mask of the alpha channel.
    @inlinable package static var opaqueBlack: Pixel { 0xFF00_0000 }

    /// From straight red, green, blue and alpha in 0...1.
    package init(straight parts: SIMD4<Double>) {
        let alpha = parts.w.clamped(0, 1)
        func premultiplied(_ part: Double) -> Pixel {
            Pixel(part.clamped(0, 1) * alpha * 255 + 0.5)
        }
        self.init(
            red: premultiplied(parts.x),
            green: premultiplied(parts.y),
            blue: premultiplied(parts.z),
            alpha: premultiplied(1))
    }

    /// Each channel is in 0...255.
    @inlinable package init(red: UInt32, green: UInt32, blue: UInt32, alpha: UInt32) {
        self = red | green &<< 8 | blue &<< 16 | alpha &<< 24
    }

    @inlinable package var redChannel: UInt32 { self & 0xFF }
    @inlinable package var greenChannel: UInt32 { self &>> 8 & 0xFF }
    @inlinable package var blueChannel: UInt32 { self &>> 16 & 0xFF }
    @inlinable package var alphaChannel: UInt32 { self &>> 24 }

    @inlinable package var isOpaque: Bool { self >= .opaqueBlack }

    /// Knuth's multiplicative hash, of so many bits.
    @inlinable package func hash(bits: Int) -> Int {
        Int((self &* 0x9E37_79B1) &>> (Self.bitWidth &- bits))
    }

    /// Every channel times `amount` over 255, rounded.
    @inlinable @inline(__always)
    package func scaled(by amount: UInt32) -> Pixel {
        // Two channels are worked on at once, each in a lane of 16 bits that has room for its product.
        let lowBytes: UInt32 = 0x00FF_00FF
        let halves: UInt32 = 0x0080_0080
        let redBlue = (self & lowBytes) &* amount &+ halves
        let greenAlpha = (self &>> 8 & lowBytes) &* amount &+ halves

        // Adding a 256th of a lane to it leaves the lane over 255 in its high byte, without a division.
        let redBlueQuotients = redBlue &+ (redBlue &>> 8 & lowBytes)
        let greenAlphaQuotients = greenAlpha &+ (greenAlpha &>> 8 & lowBytes)
        return (redBlueQuotients &>> 8 & lowBytes) | (greenAlphaQuotients & ~lowBytes)
    }
}
