import CardPressRendering

/// The difference picture.
extension Comparison {
    private typealias Channels = BorrowedPixels.Channels

    /// The grey is this many times as faint as the picture, so that the red stands out.
    private static let fading = 4

    private static var red: Channels { Channels(255, 0, 0, 255) }

    /// The actual picture in pale grey, with what differs in red, as a PNG file in pieces.
    package func picture() throws -> [[UInt8]] {
        var rgba = [UInt8](repeating: 0, count: actual.rgba.count)
        rgba.withUnsafeMutableBytes { output in
            actual.withPixels { paint($0, into: output) }
        }
        return try Bitmap(width: actual.width, height: actual.height, fittingRGBA: rgba).pngPieces()
    }

    private func paint(_ pixels: BorrowedPixels, into output: UnsafeMutableRawBufferPointer) {
        var offset = 0
        for y in 0..<actual.height {
            for x in 0..<actual.width {
                let color = mask.differs(x: x, y: y) ? Self.red : Self.paleGrey(of: pixels[x, y])
                output.storeBytes(of: color, toByteOffset: offset, as: Channels.self)
                offset &+= MemoryLayout<Channels>.size
            }
        }
    }

    /// The pixel as it looks on white, without its colour, and faded.
    private static func paleGrey(of pixel: Channels) -> Channels {
        // Green counts twice, since the eye takes most of a colour's lightness from it.
        let lightness = (Int(pixel.x) + 2 * Int(pixel.y) + Int(pixel.z)) / 4
        let alpha = Int(pixel.w)
        let darkness = (255 - lightness) * alpha / (255 * fading)
        let grey = UInt8(255 - darkness)
        return Channels(grey, grey, grey, 255)
    }
}
