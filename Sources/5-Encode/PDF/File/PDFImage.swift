import CardPressCodecs
import CardPressEncoders
import CardPressPixels
import CardPressSupport

/// A picture, compressed as a PDF holds it (ISO 32000-1, 8.9.5).
struct PDFImage: Sendable {
    enum ColorSpace: Sendable {
        case device(channelCount: Int)
        case profile([UInt8], channelCount: Int)
        /// All of the image has this one colour, and its samples are bits of zero.
        case single(Pixel)
    }

    /// Says that each row starts with the number of its PNG filter (7.4.4.4).
    private static let pngPredictor = 15
    /// JPEG's header wants a density, which no reader of a PDF heeds.
    private static let nominalDPI = 72.0

    let width: Int
    let height: Int
    let colorSpace: ColorSpace
    /// The entries that say how to decode the pieces.
    let filter: String
    let pieces: [[UInt8]]
    /// Filtered and deflated. Nil if it is opaque.
    private(set) var alphas: [UInt8]?
    /// Whether a reader is to mix neighbouring pixels when it enlarges them.
    var isSmooth = true

    var byteCount: Int { pieces.reduce(alphas?.count ?? 0) { $0 + $1.count } }

    /// The entries that say how to decode `alphas`.
    var alphaFilter: String { Self.filter(forRowsOf: width, channelCount: 1) }

    private static func filter(forRowsOf width: Int, channelCount: Int) -> String {
        "/BitsPerComponent 8/Filter/FlateDecode"
            + "/DecodeParms<</Predictor \(pngPredictor)/Colors \(channelCount)/Columns \(width)>>"
    }
}

extension PDFImage {
    /// The picture is opaque, so four channels are inks.
    init(_ png: PNG) {
        let channelCount = png.hasAlpha ? 4 : 3
        self.init(
            width: png.width, height: png.height, colorSpace: .device(channelCount: channelCount),
            filter: Self.filter(forRowsOf: png.width, channelCount: channelCount), pieces: png.zlibStream)
    }

    init(_ file: BareJPEG, width: Int, height: Int) {
        let count = file.isGrey ? 1 : 3
        let space = file.profile.map { ColorSpace.profile($0, channelCount: count) } ?? .device(channelCount: count)
        self.init(jpeg: file.bytes, width: width, height: height, colorSpace: space)
    }

    /// The pixmap's four bytes are inks. With a `quality` it is a JPEG.
    init(inks: Pixmap, quality: Int?) throws {
        if let quality {
            try self.init(jpegOf: inks, areInks: true, quality: quality)
        } else {
            self.init(
                PNG(width: inks.width, height: inks.height, channels: .inks) { y, row in
                    row.update(from: inks.row(y), count: inks.width)
                })
        }
        // PDF/X-1a forbids it.
        isSmooth = false
    }

    /// The pixmap's pixels are overwritten. With a `quality` its colours are a JPEG.
    init(consuming pixmap: Pixmap, quality: Int?) throws {
        guard !pixmap.isOpaque else {
            try self.init(colors: pixmap, quality: quality)
            return
        }

        let alphas = try Zlib.stream(of: pixmap.filteredAlphas)
        if let color = pixmap.singleColor {
            let bits = [UInt8](repeating: 0, count: (pixmap.width + 7) / 8 * pixmap.height)
            self.init(
                width: pixmap.width, height: pixmap.height, colorSpace: .single(color),
                filter: "/BitsPerComponent 1/Filter/FlateDecode", pieces: [try Zlib.stream(of: bits)])
        } else {
            Pixmap.unpremultiply(pixmap.pixels, count: pixmap.count)
            pixmap.spreadColors()
            try self.init(colors: pixmap, quality: quality)
        }
        self.alphas = alphas
    }

    private init(colors: Pixmap, quality: Int?) throws {
        if let quality {
            try self.init(jpegOf: colors, areInks: false, quality: quality)
        } else {
            self.init(try PNG(samples: colors, areFour: false, level: .quick))
        }
    }

    private init(jpegOf samples: Pixmap, areInks: Bool, quality: Int) throws {
        let jpeg = try JPEG.encode(samples, isCMYK: areInks, quality: quality, dpi: Self.nominalDPI)
        let space = ColorSpace.device(channelCount: areInks ? 4 : 3)
        self.init(jpeg: jpeg, width: samples.width, height: samples.height, colorSpace: space)
    }

    private init(jpeg: [UInt8], width: Int, height: Int, colorSpace: ColorSpace) {
        self.init(
            width: width, height: height, colorSpace: colorSpace, filter: "/BitsPerComponent 8/Filter/DCTDecode",
            pieces: [jpeg])
    }
}

extension Pixmap {
    /// Each row is its difference from the one above, after the number of that filter.
    fileprivate var filteredAlphas: [UInt8] {
        var rows = [UInt8](repeating: PNGFilter.up.rawValue, count: (width + 1) * height)
        for y in 0..<height {
            let start = y * (width + 1) + 1
            for x in 0..<width {
                let above = y > 0 ? row(y - 1)[x].alphaChannel : 0
                rows[start + x] = UInt8(truncatingIfNeeded: row(y)[x].alphaChannel &- above)
            }
        }
        return rows
    }

    /// The straight colour that all its pixels have, but for rounding, as those of a shadow or a tinted icon do.
    fileprivate var singleColor: Pixel? {
        let all = UnsafeBufferPointer(start: pixels, count: count)
        var color = all.max() ?? 0
        Pixmap.unpremultiply(&color, count: 1)
        color |= .opaqueBlack

        let isEven = all.allSatisfy { pixel in
            let expected = color.scaled(by: pixel.alphaChannel)
            func isNear(_ channel: (Pixel) -> UInt32) -> Bool { abs(Int(channel(pixel)) - Int(channel(expected))) <= 1 }
            return pixel == expected || (isNear(\.redChannel) && isNear(\.greenChannel) && isNear(\.blueChannel))
        }
        return isEven ? color : nil
    }

    /// Gives each clear pixel the straight colour of one nearby, and leaves the alphas meaningless. A reader scales
    /// colours and alphas apart, so the black of clear pixels would darken every edge.
    fileprivate func spreadColors() {
        let borrowedAlpha: UInt32 = 1
        func borrow(at index: Int, from other: Int, ifAlphaAbove least: UInt32) {
            guard pixels[index] == 0, pixels[other].alphaChannel > least else { return }
            pixels[index] = pixels[other] & ~.opaqueBlack | borrowedAlpha << 24
        }

        // The first round reaches just the pixels along each edge, and the second goes on from those to all the rest.
        for least in [borrowedAlpha, 0] {
            for step in [1, width] where step < count {
                for index in step..<count {
                    borrow(at: index, from: index - step, ifAlphaAbove: least)
                }
                for index in (step..<count).reversed() {
                    borrow(at: index - step, from: index, ifAlphaAbove: least)
                }
            }
        }
    }
}
